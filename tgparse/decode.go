package tgparse

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"

	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// Decode returns a T, which must be a struct, for each def that derives from
// class, in definition order. [Record.Decode] gives the rules. A def that
// several others refer to is decoded once, and pointers to it are equal.
//
// If the defs do not fit T, the error is a [diag.List] with every mismatch.
func Decode[T any](recs *Records, class string) ([]*T, error) {
	if recs.Class(class) == nil {
		return nil, diag.List{diag.Errorf(diag.Span{}, diag.UnknownClass, "no class is named '%s'", class).
			WithSuggestion(recs.nearestClass(class))}
	}
	d, err := newDecoder(reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	defs := recs.DerivedFrom(class)
	all := make([]*T, len(defs))
	for i, r := range defs {
		all[i] = d.pointerTo(r, reflect.TypeFor[T]()).Interface().(*T)
	}
	if err := d.finish(); err != nil {
		return nil, err
	}
	return all, nil
}

// Decode sets the exported fields of the struct that dst points to from r's
// fields of the same names. An embedded struct is filled from r too.
//
// These Go types can take a value:
//
//	bool                      a bit, or a number that is 0 or 1
//	int, uint8 and the like   an int, bit or bits that the type can hold
//	string                    a string or code; the name of a def
//	encoding.TextUnmarshaler  the same, if the method accepts it
//	slice                     a list; bits, from the lowest
//	array                     the same, of just that length
//	struct                    a def or a dag
//	pointer                   what its element takes, and ? as nil
//	*Record                   a def, or ? as nil
//	Value                     anything
//
// A tag changes where a Go field's value comes from:
//
//	`td:"Size"`           the field Size
//	`td:"Size,optional"`  the same, left alone if Size is missing or ?
//	`td:"-"`              nowhere
//	`td:",record"`        the def itself: its name for a string, or a *Record
//	`td:",doc"`           the comment above the def
//	`td:",operator"`      a dag's operator
//	`td:",args"`          a dag's arguments, for a slice
//	`td:",names"`         their names without $, for a []string
//	`td:"$dst"`           the dag's argument that is named $dst
//
// If r does not fit, the error is a [diag.List] with every mismatch, each at the
// place that set the value.
func (r *Record) Decode(dst any) error {
	v := reflect.ValueOf(dst)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return fmt.Errorf("tgparse: cannot decode into %T, want a pointer to a struct", dst)
	}
	d, err := newDecoder(v.Type().Elem())
	if err != nil {
		return err
	}
	d.shared[target{r, v.Type().Elem()}] = v
	d.record(r, v.Elem())
	return d.finish()
}

// Errorf returns an error of the caller's own, at the expression that gave a
// field of r its value. If field is "" or not one of r's, it is at r.
func (r *Record) Errorf(field, format string, args ...any) diag.Diagnostic {
	return r.errorIn(field, diag.Generator, fmt.Sprintf(format, args...))
}

func (r *Record) errorIn(field string, code diag.Code, message string) diag.Diagnostic {
	d := diag.Diagnostic{Code: code, Span: r.Span(), Message: message}
	if f, ok := r.Field(field); ok && f.SetAt().IsValid() {
		d.Span = f.SetAt()
		if at := r.Span(); at.File != d.Span.File || lineOf(at) != lineOf(d.Span) {
			d = d.WithNote(at, "in def '%s'", r.Name())
		}
	}
	d.Notes = append(d.Notes, r.Origin()...)
	return d
}

func lineOf(s diag.Span) int {
	line, _ := s.File.Position(s.Start)
	return line
}

// A decoder fills Go values from records. Defs behind pointers wait in a queue,
// so that neither a cycle nor a long chain of references deepens the stack.
type decoder struct {
	plans  plans
	shared map[target]reflect.Value // pointers
	queue  []target
	open   map[target]bool // being decoded into a struct that is not shared
	errs   diag.List
	// missing holds the fields reported as missing, which most defs of a class would repeat.
	missing map[*member]bool
}

// A target is a def as one Go struct type.
type target struct {
	record *Record
	typ    reflect.Type
}

func newDecoder(t reflect.Type) (*decoder, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("tgparse: cannot decode a def into %s, want a struct", t)
	}
	d := &decoder{plans: plans{}, shared: map[target]reflect.Value{}, open: map[target]bool{}, missing: map[*member]bool{}}
	if err := d.plans.add(t); err != nil {
		return nil, fmt.Errorf("tgparse: %w", err)
	}
	return d, nil
}

func (d *decoder) pointerTo(r *Record, t reflect.Type) reflect.Value {
	key := target{r, t}
	if _, ok := d.shared[key]; !ok {
		d.shared[key], d.queue = reflect.New(t), append(d.queue, key)
	}
	return d.shared[key]
}

func (d *decoder) finish() error {
	for len(d.queue) > 0 {
		next := d.queue[0]
		d.queue = d.queue[1:]
		d.record(next.record, d.shared[next].Elem())
	}
	d.errs.Sort()
	return d.errs.Err()
}

func (d *decoder) record(r *Record, dst reflect.Value) {
	for _, m := range d.plans[dst.Type()] {
		field := dst.FieldByIndex(m.index)
		var err error
		switch m.source {
		case fromRecord:
			err = d.def(r, field)
		case fromDoc:
			field.SetString(r.Doc())
		case fromField:
			v := r.Value(m.name)
			if m.optional && (v.Kind() == Invalid || v.IsUnset()) {
				continue
			}
			if v.Kind() == Invalid {
				d.reportMissing(r, m)
				continue
			}
			err = d.value(v, field)
		default:
			err = fmt.Errorf("a def has nothing for %s, which is part of a dag", m.goName)
		}
		if err != nil {
			d.errs = append(d.errs, r.errorIn(m.name, diag.Decode, fmt.Sprintf("cannot decode %s of '%s': %v",
				cmp.Or(m.name, m.goName), r.Name(), err)))
		}
	}
}

func (d *decoder) reportMissing(r *Record, m *member) {
	if d.missing[m] {
		return
	}
	d.missing[m] = true
	var names []string
	for _, f := range r.Fields() {
		names = append(names, f.Name)
	}
	message := fmt.Sprintf("'%s' has no field '%s' for %s", r.Name(), m.name, m.goName)
	if slices.Contains(names, m.name) {
		message = fmt.Sprintf("the field '%s' of '%s' could not be evaluated", m.name, r.Name())
	} else {
		message += spell.Hint(spell.Nearest(m.name, slices.Values(names)))
	}
	d.errs = append(d.errs, r.errorIn(m.name, diag.Decode, message))
}

func (d *decoder) value(v Value, dst reflect.Value) error {
	t := dst.Type()
	if t == valueType {
		dst.Set(reflect.ValueOf(v))
		return nil
	}
	if r, ok := v.Record(); ok {
		return d.def(r, dst)
	}
	if t.Kind() == reflect.Pointer && v.IsUnset() {
		dst.SetZero()
		return nil
	}
	if s, ok := v.Text(); ok && takesText(t) {
		return setText(s, dst)
	}
	switch k := t.Kind(); {
	case k == reflect.Pointer && t != recordType:
		dst.Set(reflect.New(t.Elem()))
		return d.value(v, dst.Elem())
	case k == reflect.Struct && v.Kind() == Dag:
		return d.dag(v, dst)
	case (k == reflect.Slice || k == reflect.Array) && (v.Kind() == List || v.Kind() == Bits):
		return d.elements(v, dst)
	case setNumber(v, dst):
		return nil
	}
	return fmt.Errorf("got %s, want %s", describe(v), t)
}

func (d *decoder) def(r *Record, dst reflect.Value) error {
	const deepest = 10000
	switch t := dst.Type(); {
	case t == recordType:
		dst.Set(reflect.ValueOf(r))
	case takesText(t):
		return setText(r.Name(), dst)
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct && !takesText(t.Elem()):
		dst.Set(d.pointerTo(r, t.Elem()))
	case t.Kind() == reflect.Pointer:
		dst.Set(reflect.New(t.Elem()))
		return d.def(r, dst.Elem())
	case t.Kind() != reflect.Struct || t == valueType:
		return fmt.Errorf("got the def %s, want %s", r.Name(), t)
	case d.open[target{r, t}] || len(d.open) > deepest:
		return fmt.Errorf("'%s' leads to itself or through over %d defs, so it needs *%s and not %[3]s", r.Name(), deepest, t)
	default:
		d.open[target{r, t}] = true
		d.record(r, dst)
		delete(d.open, target{r, t})
	}
	return nil
}

// elements decodes the elements of a list, the bits of bits, or the arguments of a dag.
func (d *decoder) elements(v Value, dst reflect.Value) error {
	if dst.Kind() == reflect.Slice {
		dst.Set(reflect.MakeSlice(dst.Type(), v.Len(), v.Len()))
	} else if dst.Len() != v.Len() {
		return fmt.Errorf("got %d elements, want %d", v.Len(), dst.Len())
	}
	for i := range v.Len() {
		if err := d.value(v.Index(i), dst.Index(i)); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

func (d *decoder) dag(v Value, dst reflect.Value) error {
	names := make([]string, v.Len())
	for i := range names {
		names[i] = v.ArgName(i)
	}
	for _, m := range d.plans[dst.Type()] {
		field := dst.FieldByIndex(m.index)
		var err error
		switch m.source {
		case fromOperator:
			err = d.value(v.Operator(), field)
		case fromArgs:
			err = d.elements(v, field)
		case fromNames:
			field.Set(reflect.ValueOf(slices.Clone(names)))
		case fromArg:
			if i := slices.Index(names, m.name); i >= 0 && (!m.optional || !v.Index(i).IsUnset()) {
				err = d.value(v.Index(i), field)
			} else if !m.optional {
				err = fmt.Errorf("%s has no argument $%s", describe(v), m.name)
			}
		default:
			err = fmt.Errorf("got %s, want a def", describe(v))
		}
		if err != nil {
			return fmt.Errorf("for %s: %w", m.goName, err)
		}
	}
	return nil
}

func setText(s string, dst reflect.Value) error {
	if u, ok := dst.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return u.UnmarshalText([]byte(s))
	}
	dst.SetString(s)
	return nil
}

// setNumber stores v in dst, and reports whether dst is a bool or integer that holds it.
func setNumber(v Value, dst reflect.Value) bool {
	n, ok := v.Int()
	huge := n < 0 && v.Kind() == Bits // above the greatest int64
	switch {
	case !ok:
		return false
	case dst.Kind() == reflect.Bool && (n == 0 || n == 1):
		dst.SetBool(n == 1)
	case dst.CanInt() && !huge && !dst.OverflowInt(n):
		dst.SetInt(n)
	case dst.CanUint() && (n >= 0 || huge) && !dst.OverflowUint(uint64(n)):
		dst.SetUint(uint64(n))
	default:
		return false
	}
	return true
}

// describe returns v for a message.
func describe(v Value) string {
	if n, ok := v.Int(); ok && v.Kind() == Bits {
		return fmt.Sprint(uint64(n))
	}
	return fmt.Sprintf("%.80s", v.String())
}

// IsUnset reports whether v is ?. Bits are unset if every one of them is.
func (v Value) IsUnset() bool {
	if v.Kind() != Bits || v.Len() == 0 {
		return v.Kind() == Unset
	}
	for i := range v.Len() {
		if v.Index(i).Kind() != Unset {
			return false
		}
	}
	return true
}
