package cli

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A field is a subcommand, flag or argument: an exported field of a struct. These are its tags:
//
//	cmd:""           it is a subcommand, and has flags and arguments as its fields
//	arg:""           it is an argument, which is needed unless it has optional:""
//	name:"N"         its name, if not the field's, as in old-include for OldInclude
//	short:"I"        a name of one letter, and aliases:"A,B" longer ones
//	help:"..."       what help says, with placeholder:"DIR" for the value, unless it has hidden:""
//	default:"V"      its value if it is not given; or required:""
//	enum:"A,B"       the values that it takes
//	sep:"none"       a flag that is a list takes a value whole, and not as a list with commas
//	xor:"G,H"        of the flags in one of these groups, only one may be given
//
// Its type is a bool, string, int or TextUnmarshaler, or a pointer to or slice of one.
type field struct {
	name  string
	tag   reflect.StructTag
	value reflect.Value
	given bool
}

// fieldsOf returns the fields of a struct, with those of the structs that it embeds.
func fieldsOf(v reflect.Value) (fields []*field) {
	for f, value := range v.Fields() {
		if f.Anonymous {
			fields = append(fields, fieldsOf(value)...)
		} else if f.IsExported() {
			fields = append(fields, &field{name: cmp.Or(f.Tag.Get("name"), dashed(f.Name)), tag: f.Tag, value: value})
		}
	}
	return fields
}

func dashed(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			b.WriteByte('-')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

func (f *field) has(tag string) bool {
	_, ok := f.tag.Lookup(tag)
	return ok
}

func (f *field) list(tag string) []string {
	return strings.FieldsFunc(f.tag.Get(tag), func(r rune) bool { return r == ',' })
}

func (f *field) isFlag() bool   { return !f.has("cmd") && !f.has("arg") }
func (f *field) isSwitch() bool { return f.value.Kind() == reflect.Bool }
func (f *field) isList() bool   { return f.value.Kind() == reflect.Slice }
func (f *field) splits() bool   { return f.isList() && f.isFlag() && !f.has("sep") }

// String returns what messages and help call the field.
func (f *field) String() string {
	if f.isFlag() {
		return "--" + f.name
	}
	return "<" + f.name + ">"
}

// set gives the field a value or, if it is a list, more.
func (f *field) set(text string) error {
	values := []string{text}
	if f.splits() {
		values = strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
	}
	for _, text := range values {
		if allowed := f.list("enum"); len(allowed) > 0 && !slices.Contains(allowed, text) {
			return fmt.Errorf("%s must be one of %s; got %q", f, strings.Join(allowed, ", "), text)
		}
		if err := decode(f.value, text); err != nil {
			return fmt.Errorf("%s: %w", f, err)
		}
	}
	return nil
}

func decode(v reflect.Value, text string) error {
	if u, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		return u.UnmarshalText([]byte(text))
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return decode(v.Elem(), text)
	case reflect.Slice:
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		return decode(v.Index(v.Len()-1), text)
	case reflect.Bool:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("got %q, want true or false", text)
		}
		v.SetBool(b)
	case reflect.Int:
		n, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			return fmt.Errorf("got %q, want a decimal number of up to 31 bits", text)
		}
		v.SetInt(n)
	default:
		v.SetString(text)
	}
	return nil
}

// validate calls the value's method Validate, if it has one.
func validate(v reflect.Value) error {
	if checked, ok := reflect.TypeAssert[interface{ Validate() error }](reflect.Indirect(v).Addr()); ok {
		return checked.Validate()
	}
	return nil
}
