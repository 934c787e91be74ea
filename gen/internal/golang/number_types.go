package golang

import (
	"errors"
	"fmt"
	"go/constant"
	"go/token"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tblgo/tblgo/internal/model"
)

const duration = "time.Duration"

// numberTypes lists the types of numbers whose ranges are known.
var numberTypes = []numberType{
	{"int", model.Int, 0}, {"int8", model.Int, 8}, {"int16", model.Int, 16},
	{"int32", model.Int, 32}, {"int64", model.Int, 64},
	{"uint", model.Uint, 0}, {"uint8", model.Uint, 8}, {"uint16", model.Uint, 16},
	{"uint32", model.Uint, 32}, {"uint64", model.Uint, 64},
	{"byte", model.Uint, 8}, {"rune", model.Int, 32}, {"uintptr", model.Uint, 0},
	{"float32", model.Float, 32}, {"float64", model.Float, 64}, {duration, model.Int, 64},
}

type numberType struct {
	name string
	kind model.Kind
	bits int
}

// NumberType describes a GoType that is one of Go's types of numbers, or time.Duration.
func NumberType(name string) (model.NumberType, bool) {
	for _, t := range numberTypes {
		if t.name == name {
			return model.NumberType{Kind: t.kind, Bits: t.bits, Parse: t.parse}, true
		}
	}
	return model.NumberType{}, false
}

// parse reads a literal, which may have a sign.
func (t numberType) parse(text string) (model.Value, error) {
	digits := strings.TrimLeft(text, "+-.")
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return model.Value{}, model.ErrNotNumber // such as Inf and NaN
	}
	if d, err := time.ParseDuration(text); t.name == duration && err == nil {
		return model.Value{Kind: model.Int, Int: int64(d)}, checkWholeNanoseconds(text)
	}
	f, err := strconv.ParseFloat(text, 64)
	isFloat := err == nil || math.IsInf(f, 0)
	if isFloat && t.kind == model.Float { // where a leading zero is not octal
		return model.FloatValue(f), t.checkFloat(text, f)
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return model.Value{Kind: model.Int, Int: n}, nil
	}
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		return model.Value{Kind: model.Uint, Int: int64(n)}, nil
	}
	isBadOctal := digits[0] == '0' && !strings.ContainsAny(text, ".eEpP") // 08 is a mistake in Go, and not 8
	if !isFloat || isBadOctal {
		return model.Value{}, model.ErrNotNumber
	}
	if n, isWhole := exactInteger(text); isWhole { // such as 1e6
		return model.Value{Kind: model.Int, Int: n}, nil
	}
	return model.FloatValue(f), nil
}

// exactInteger returns the value of a literal with a fraction or an exponent, if that is whole.
func exactInteger(text string) (int64, bool) {
	const longest = 100 // beyond which exact arithmetic is slow
	if len(text) > longest {
		return 0, false
	}
	whole := constant.ToInt(constant.MakeFromLiteral(text, token.FLOAT, 0))
	if whole.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(whole)
}

// checkFloat returns an error if text is not zero but f is, or if it writes out a whole number that t would round.
func (t numberType) checkFloat(text string, f float64) error {
	exponentMarks := "eE"
	isHex := strings.ContainsAny(text, "xX")
	if isHex {
		exponentMarks = "pP"
	}
	mantissa := text
	if end := strings.IndexAny(text, exponentMarks); end >= 0 {
		mantissa = text[:end]
	}
	if f == 0 && strings.Trim(mantissa, "+-.0xX_") != "" {
		return fmt.Errorf("it is too small for %d bits", t.bits)
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if mantissa != text || strings.Trim(fraction, "0_") != "" {
		return nil
	}
	rounded, err := strconv.ParseFloat(text, t.bits)
	if err != nil {
		return nil // the model says that it is too large
	}
	significant := func(digits string) string { return strings.TrimLeft(strings.ReplaceAll(digits, "_", ""), "+-0") }
	if significant(strconv.FormatFloat(rounded, 'f', 0, 64)) != significant(whole) {
		return fmt.Errorf("%d bits would round it to %.0f", t.bits, rounded)
	}
	return nil
}

var durationPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([0-9.]+)([^0-9.]+)`) })

// checkWholeNanoseconds returns an error if a duration such as "1.5h30m" has a
// fraction of a nanosecond, which Go would drop.
func checkWholeNanoseconds(text string) error {
	if !strings.Contains(text, ".") {
		return nil
	}
	for _, part := range durationPart().FindAllStringSubmatch(text, -1) {
		unit, _ := time.ParseDuration("1" + part[2])
		count := constant.MakeFromLiteral(part[1], token.FLOAT, 0)
		nanoseconds := constant.BinaryOp(count, token.MUL, constant.MakeInt64(int64(unit)))
		if constant.ToInt(nanoseconds).Kind() != constant.Int {
			return errors.New("it is not a whole number of nanoseconds")
		}
	}
	return nil
}
