package model

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// integer returns n as an Int or, if it is bits, as a Uint.
func integer(n int64, isBits bool) Value {
	if isBits {
		return Value{Kind: Uint, Int: n}
	}
	return Value{Kind: Int, Int: n}
}

// whyNoNumber describes bits that Value.Int refuses.
func whyNoNumber(v tgparse.Value) *conversionError {
	for i := range v.Len() {
		bit, known := v.Index(i).Int()
		if !known {
			err := cannotConvert("bit %d is not set", i)
			err.mayFollowFromLoading = v.Index(i).Kind() != tgparse.Unset
			return err
		}
		if i >= 64 && bit != 0 {
			break
		}
	}
	return cannotConvert("it needs more than 64 bits")
}

// declaredNumber checks that an Int or Uint suits both the TableGen type of typ, and typ.
func declaredNumber(n Value, typ *Type) (Value, *conversionError) {
	switch width := typ.Declared.Width(); {
	case typ.Declared.Kind() == tgparse.Bit && n.Int != 0 && n.Int != 1:
		return Value{}, cannotConvert("want true, false, 0 or 1")
	case typ.Declared.Kind() == tgparse.Bits && !fitsUnsigned(n, min(width, 64)):
		return Value{}, cannotConvert("want 0 to %d", greatestUnsigned(min(width, 64)))
	}
	return fitNumber(n, typ)
}

func greatestUnsigned(width int) uint64 { return 1<<width - 1 }

func fitsUnsigned(n Value, width int) bool {
	return (n.Kind == Uint || n.Int >= 0) && uint64(n.Int) <= greatestUnsigned(width)
}

func outOfRange(format string, args ...any) *conversionError {
	err := cannotConvert(format, args...)
	err.outOfRange = true
	return err
}

// fitNumber returns n as a number of typ, if it loses nothing by that. Only a
// Float may be rounded, and only to a smaller Float.
func fitNumber(n Value, typ *Type) (Value, *conversionError) {
	size := typ.Bits
	if size == 0 {
		size = 64
	}
	if typ.Kind == Float {
		return fitFloat(n, size)
	}
	greatest := int64(greatestUnsigned(size - 1))
	switch {
	case n.Kind == Float:
		return Value{}, outOfRange("want an integer that %s can hold", typ)
	case typ.Kind == Uint && !fitsUnsigned(n, size):
		return Value{}, outOfRange("%s holds 0 to %d", typ, greatestUnsigned(size))
	case typ.Kind == Int && (n.Compare(integer(greatest, false)) > 0 || n.Compare(integer(-greatest-1, false)) < 0):
		return Value{}, outOfRange("%s holds %d to %d", typ, -greatest-1, greatest)
	}
	return Value{Kind: typ.Kind, Int: n.Int}, nil
}

func fitFloat(n Value, size int) (Value, *conversionError) {
	f, err := strconv.ParseFloat(n.String(), size)
	switch {
	case err != nil || math.IsInf(f, 0):
		return Value{}, outOfRange("it is too large for %d bits", size)
	case n.Kind == Float && f == 0 && n.Float() != 0:
		return Value{}, outOfRange("it is too small for %d bits", size)
	case n.Kind != Float && strconv.FormatFloat(f, 'f', 0, 64) != n.String():
		return Value{}, outOfRange("%d bits would round it to %.0f", size, f)
	case n.Kind == Float: // the shortest digits that give f, so that 0.1 stays 0.1
		f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'g', -1, size), 64)
	}
	return FloatValue(f), nil
}

// parseNumber reads TableGen's integers, in which a leading zero is not octal.
func parseNumber(s string, typ *Type) (Value, *conversionError) {
	if typ.Declared.Kind() == tgparse.Bit {
		n, ok := map[string]int64{"false": 0, "0": 0, "true": 1, "1": 1}[s]
		if !ok {
			n = -1
		}
		return declaredNumber(integer(n, false), typ)
	}
	switch n, err := syntax.IntValue(s); {
	case errors.Is(err, strconv.ErrRange):
		return Value{}, cannotConvert("it needs more than 64 bits")
	case err != nil:
		return Value{}, cannotConvert("want an integer")
	default:
		return declaredNumber(integer(n, !strings.HasPrefix(s, "-")), typ)
	}
}
