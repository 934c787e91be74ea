package gen

import (
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
)

// errReported stands for a value whose evaluation failed.
var errReported = errors.New("its evaluation failed")

// convert returns v as a value of typ, or the reason why typ cannot hold it.
func (t *Table) convert(v tgparse.Value, typ *Type) (Value, error) {
	switch v.Kind() {
	case tgparse.Invalid:
		return Value{}, errReported
	case tgparse.Unset:
		return Value{}, errors.New("? is not a value")
	case tgparse.Unresolved:
		return Value{}, errors.New("it is not a constant")
	}
	switch typ.Kind {
	case Bool, Int, Uint:
		if n, ok := v.Int(); ok {
			return number(n, n < 0 && v.Kind() == tgparse.Bits, typ)
		}
		if v.Kind() == tgparse.Bits {
			return Value{}, whyNoNumber(v)
		}
	case String, Expr:
		if s, ok := v.Text(); ok {
			return fromText(s, typ)
		}
		if v.Kind() == tgparse.Dag && typ.declared.Kind() == tgparse.Dag {
			return Value{Kind: String, Text: v.String()}, nil
		}
	case List:
		if v.Kind() == tgparse.List {
			return t.convertList(v, typ.Elem)
		}
	default:
		if r, ok := v.Record(); ok {
			return t.reference(r, typ)
		}
	}
	return Value{}, fmt.Errorf("want %s", typ.declared)
}

func (t *Table) convertList(v tgparse.Value, elem *Type) (Value, error) {
	list := make([]Value, v.Len())
	for i := range list {
		var err error
		if list[i], err = t.convert(v.Index(i), elem); err != nil {
			return Value{}, err
		}
	}
	return Value{Kind: List, List: list}, nil
}

// whyNoNumber describes bits that Value.Int refuses.
func whyNoNumber(v tgparse.Value) error {
	for i := range v.Len() {
		bit, known := v.Index(i).Int()
		if !known {
			return fmt.Errorf("bit %d is not set", i)
		}
		if i >= 64 && bit != 0 {
			break
		}
	}
	return errors.New("it needs more than 64 bits")
}

// number checks that typ holds n. If huge, n is the bits of a number above the greatest int64.
func number(n int64, huge bool, typ *Type) (Value, error) {
	width := typ.declared.Width()
	switch {
	case typ.Kind == Bool && n != 0 && n != 1:
		return Value{}, errors.New("want true, false, 0 or 1")
	case typ.Kind == Int && huge:
		return Value{}, errors.New("it is too large for int")
	case typ.Kind == Uint && (n < 0 && !huge || width < 64 && uint64(n)>>width != 0):
		return Value{}, fmt.Errorf("want 0 to %d", uint64(1)<<min(width, 64)-1)
	}
	return Value{Kind: typ.Kind, Int: n}, nil
}

func fromText(s string, typ *Type) (Value, error) {
	if typ.Kind != Expr {
		return Value{Kind: String, Text: s}, nil
	}
	if strings.TrimSpace(s) == "" {
		return Value{Kind: Expr}, nil // the zero value
	}
	// Printing the tree leaves out comments, which could swallow the text that follows.
	files := token.NewFileSet()
	expr, err := parser.ParseExprFrom(files, "", strings.TrimSpace(s), parser.SkipObjectResolution)
	if list := (scanner.ErrorList{}); errors.As(err, &list) {
		err = errors.New(list[0].Msg)
	}
	var printed strings.Builder
	if err == nil {
		err = format.Node(&printed, files, expr)
	}
	if err != nil {
		return Value{}, fmt.Errorf("it is not a Go expression: %w", err)
	}
	return Value{Kind: Expr, Text: printed.String()}, nil
}

func (t *Table) reference(r *tgparse.Record, typ *Type) (Value, error) {
	switch typ.Kind {
	case RowRef:
		if row := t.byRecord[r]; row != nil {
			return Value{Kind: RowRef, Int: int64(row.number), Text: row.Name, constant: row.GoName}, nil
		}
		return Value{}, fmt.Errorf("'%s' is not a row of the table", label(r))
	case FeatureRef:
		if f := t.featureOf[r]; f != nil && f.number != 0 {
			return Value{Kind: FeatureRef, Int: int64(f.number), Text: f.Name, constant: f.GoName}, nil
		}
		return Value{}, fmt.Errorf("'%s' is not a feature with a name", label(r))
	case MemberRef:
		if m := typ.enum.memberOf[r]; m != nil {
			return Value{Kind: MemberRef, Int: m.Value, Text: m.Name, constant: m.GoName}, nil
		}
		return Value{}, fmt.Errorf("'%s' is not a member of enum '%s'", label(r), typ.enum.Name)
	}
	return Value{Kind: RecordName, Text: label(r)}, nil
}

// parse returns the value of typ that a feature's Value spells.
func (b *builder) parse(t *Table, s string, typ *Type) (Value, error) {
	switch typ.Kind {
	case String, Expr:
		return fromText(s, typ)
	case List:
		return Value{}, errors.New("a feature cannot set a list")
	case Bool, Int, Uint:
		return parseNumber(s, typ)
	}
	r := b.recs.Def(s)
	if r == nil {
		return Value{}, errors.New("no def has that name")
	}
	for _, class := range typ.declared.Classes() {
		if !r.IsA(class.Name()) {
			return Value{}, fmt.Errorf("want a def of class '%s'", class.Name())
		}
	}
	return t.reference(r, typ)
}

// parseNumber reads TableGen's integers, in which a leading zero is not octal.
func parseNumber(s string, typ *Type) (Value, error) {
	if typ.Kind == Bool {
		n, ok := map[string]int64{"false": 0, "0": 0, "true": 1, "1": 1}[s]
		if !ok {
			n = -1
		}
		return number(n, false, typ)
	}
	base, digits := 10, s
	if rest, ok := strings.CutPrefix(s, "0x"); ok {
		base, digits = 16, rest
	} else if rest, ok := strings.CutPrefix(s, "0b"); ok {
		base, digits = 2, rest
	}
	if u, err := strconv.ParseUint(digits, base, 64); err == nil {
		return number(int64(u), int64(u) < 0, typ)
	} else if errors.Is(err, strconv.ErrRange) {
		return Value{}, errors.New("it needs more than 64 bits")
	}
	n, err := strconv.ParseInt(s, 10, 64)
	if err != nil {
		return Value{}, errors.New("want an integer")
	}
	return number(n, false, typ)
}

// fieldCell returns the cell that a field of the row's record gives.
func (b *builder) fieldCell(row *Row, c *Column, v tgparse.Value) Cell {
	value, err := row.table.convert(v, &c.Type)
	if err == nil {
		return Cell{Value: value, Source: FromField}
	}
	if !errors.Is(err, errReported) {
		b.report(errorAt(row.Record, "bad-value", "column '%s' cannot hold the value %s of '%s': %v", c.Name, clip(v.String()), row.Name, err).
			WithNote(setAt(row.Record, c.Name), "the value is set here"))
	}
	return Cell{Source: FromMistake}
}

// clip shortens a value for a message.
func clip(s string) string {
	const most = 60
	if runes := []rune(s); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return s
}
