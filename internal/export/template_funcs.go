package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"

	"github.com/tblgo/tblgo/internal/spell"
)

// templateFuncs returns the functions that a template has besides text/template's
// own. They replace those of its own that turn a mistake into text.
func templateFuncs(document any) template.FuncMap {
	root := document.(object)
	return template.FuncMap{
		"table":   func(name string) (any, error) { return named(root["Tables"], "table", name) },
		"enum":    func(name string) (any, error) { return named(root["Enums"], "enum", name) },
		"present": func(v any) bool { return v != nil },
		"has": func(item any, list []any) bool {
			return slices.ContainsFunc(list, func(v any) bool { return same(v, item) })
		},
		"add": add,

		"join":     join,
		"upper":    strings.ToUpper,
		"lower":    strings.ToLower,
		"replace":  func(from, to, s string) string { return strings.ReplaceAll(s, from, to) },
		"ident":    identifier,
		"cstring":  cString,
		"json":     func(v any) (string, error) { text, err := json.Marshal(v); return string(text), err },
		"markdown": printing(func(args ...any) string { return markdownText(fmt.Sprint(args...)) }),

		"index":    index,
		"print":    printing(fmt.Sprint),
		"println":  printing(fmt.Sprintln),
		"html":     printing(template.HTMLEscaper),
		"js":       printing(template.JSEscaper),
		"urlquery": printing(template.URLQueryEscaper),
		"printf":   printf,
	}
}

func named(list any, what, name string) (any, error) {
	byName := object{}
	for _, item := range list.([]any) {
		byName[item.(object)["Name"].(string)] = item
	}
	return entry(byName, what, name)
}

func entry(o object, what, name string) (any, error) {
	v, ok := o[name]
	if !ok {
		return nil, fmt.Errorf("there is no %s '%s'%s", what, name, spell.Hint(spell.Nearest(name, maps.Keys(o))))
	}
	return v, nil
}

func index(v any, keys ...any) (_ any, err error) {
	for _, key := range keys {
		o, isObject := v.(object)
		list, isList := v.([]any)
		name, isName := key.(string)
		switch i, notNumber := integer(key); {
		case isObject && isName:
			if v, err = entry(o, "key", name); err != nil {
				return nil, err
			}
		case !isList || notNumber != nil:
			return nil, fmt.Errorf("want an object and a key, or a list and a number; got %T and %T", v, key)
		case i < 0 || i >= int64(len(list)):
			return nil, fmt.Errorf("a list of %d has no element %d", len(list), i)
		default:
			v = list[i]
		}
	}
	return v, nil
}

// integer accepts each of the types that integers have in the data and in a template's own text.
func integer(v any) (int64, error) {
	switch n := reflect.ValueOf(v); {
	case n.CanInt():
		return n.Int(), nil
	case n.CanUint() && int64(n.Uint()) >= 0:
		return int64(n.Uint()), nil
	}
	return 0, fmt.Errorf("want an integer that int64 can hold, got %v", v)
}

func same(a, b any) bool {
	m, errA := integer(a)
	n, errB := integer(b)
	return errA == nil && errB == nil && m == n || reflect.DeepEqual(a, b)
}

func add(a, b any) (int64, error) {
	m, errA := integer(a)
	n, errB := integer(b)
	if m+n < m != (n < 0) {
		return 0, fmt.Errorf("%d + %d is more than int64 can hold", m, n)
	}
	return m + n, cmp.Or(errA, errB)
}

var errNull = errors.New("the value is null, and has no text; test it first, as in {{if present .Cells.Size}}")

// holdsNull reports whether v is null, or has one within it.
func holdsNull(v any) bool {
	switch v := v.(type) {
	case []any:
		return slices.ContainsFunc(v, holdsNull)
	case object:
		return holdsNull(slices.Collect(maps.Values(v)))
	}
	return v == nil
}

// printing returns a form of format for which null is an error.
func printing(format func(...any) string) func(...any) (string, error) {
	return func(args ...any) (string, error) {
		if holdsNull(args) {
			return "", errNull
		}
		return format(args...), nil
	}
}

func printf(format string, args ...any) (string, error) {
	if holdsNull(args) {
		return "", errNull
	}
	// fmt reports a verb that does not suit its value only within the result.
	const mark = "%!"
	s := fmt.Sprintf(format, args...)
	if strings.Contains(s, mark) && strings.Count(s, mark) > strings.Count(format+fmt.Sprint(args...), mark) {
		return "", fmt.Errorf("the format does not suit the values: %s", s)
	}
	return s, nil
}

func join(separator string, list []any) (string, error) {
	if holdsNull(list) {
		return "", errNull
	}
	return strings.Join(each(list, func(v any) string { return fmt.Sprint(v) }), separator), nil
}

// identifier returns s as a name in C and most other languages.
func identifier(s string) string {
	s = strings.Map(func(r rune) rune {
		if isWordCharacter(r) {
			return r
		}
		return '_'
	}, s)
	if s == "" || s[0] <= '9' {
		return "_" + s
	}
	return s
}

// cString returns s as a string literal of C or C++.
func cString(s string) string {
	out := []byte{'"'}
	for i, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\' || c == '?' && i > 0 && s[i-1] == '?': // ?? begins a trigraph
			out = append(out, '\\', c)
		case c < ' ' || c > '~':
			out = fmt.Appendf(out, `\%03o`, c) // unlike \x, this cannot run on into the next character
		default:
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}
