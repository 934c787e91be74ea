package tgparse

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

var (
	valueType  = reflect.TypeFor[Value]()
	recordType = reflect.TypeFor[*Record]()
)

// A memberSource is where a Go field gets its value.
type memberSource uint8

const (
	fromField memberSource = iota
	fromRecord
	fromDoc
	fromOperator
	fromArgs
	fromNames
	fromArg
)

var tagSources = map[string]memberSource{"record": fromRecord, "doc": fromDoc, "operator": fromOperator,
	"args": fromArgs, "names": fromNames}

// A member is a field of a Go struct, with its tag read.
type member struct {
	goName   string // Type.Field
	index    []int
	source   memberSource
	name     string // of the TableGen field or the dag's argument
	optional bool
}

// plans holds the members of each struct type that decoding can reach.
type plans map[reflect.Type][]*member

func takesText(t reflect.Type) bool {
	return t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// add checks that t can be decoded into, and plans the structs in it.
func (p plans) add(t reflect.Type) error {
	if _, seen := p[t]; seen || t == valueType || t == recordType {
		return nil
	}
	p[t] = nil
	switch k := t.Kind(); {
	case k == reflect.Struct:
		return p.addFields(t, t, nil)
	case takesText(t) || reflect.Bool <= k && k <= reflect.Uintptr:
		return nil
	case k == reflect.Pointer || k == reflect.Slice || k == reflect.Array:
		return p.add(t.Elem())
	}
	return fmt.Errorf("no TableGen value fits the type %s", t)
}

// addFields plans the fields of t, which lies at index in owner.
func (p plans) addFields(owner, t reflect.Type, index []int) error {
	for f := range t.Fields() {
		tag := f.Tag.Get("td")
		f.Index = append(index[:len(index):len(index)], f.Index...)
		switch {
		case f.Anonymous && f.Type.Kind() == reflect.Struct && tag == "":
			if err := p.addFields(owner, f.Type, f.Index); err != nil {
				return err
			}
		case f.IsExported() && tag != "-":
			m := &member{goName: strings.TrimPrefix(t.Name()+"."+f.Name, "."), index: f.Index}
			if err := errors.Join(m.readTag(f, tag), p.add(f.Type)); err != nil {
				return fmt.Errorf("%s: %w", m.goName, err)
			}
			p[owner] = append(p[owner], m)
		}
	}
	return nil
}

func (m *member) readTag(f reflect.StructField, tag string) error {
	name, option, _ := strings.Cut(tag, ",")
	source, special := tagSources[option]
	switch {
	case special && name == "":
		m.source = source
	case option != "" && option != "optional":
		return fmt.Errorf("the tag %q is not known", tag)
	case strings.HasPrefix(name, "$"):
		m.source, m.name = fromArg, name[1:]
	case name == "":
		m.name = f.Name
	default:
		m.name = name
	}
	m.optional = option == "optional"
	k := f.Type.Kind()
	if m.source == fromDoc && k != reflect.String ||
		m.source == fromArgs && k != reflect.Slice && k != reflect.Array ||
		m.source == fromNames && f.Type != reflect.TypeFor[[]string]() {
		return fmt.Errorf("the tag %q does not suit the type %s", tag, f.Type)
	}
	return nil
}
