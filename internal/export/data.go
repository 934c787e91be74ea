package export

import (
	"reflect"
	"slices"
	"sync"

	"github.com/tblgo/tblgo/internal/model"
)

// A receiver takes the parts of a document as plain data, in order. JSON and
// templates each have one, so the two cannot come to see different things.
type receiver interface {
	// scalar takes a value that is neither a List nor Fields.
	scalar(v model.Value)
	// begin starts a list or an object, which end finishes. Each entry of an object follows its key.
	begin(object bool)
	key(name string)
	end()
}

// send gives v, a part of a document, to r.
func send(r receiver, v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[model.Value]():
		value, _ := reflect.TypeAssert[model.Value](v)
		sendValue(r, value)
	case v.Type() == reflect.TypeFor[Cells]():
		cells, _ := reflect.TypeAssert[Cells](v)
		sendFields(r, cells.Columns, func(i int) model.Value { return cells.Cells[i].Value })
	case v.Type() == reflect.TypeFor[RowFeatures]():
		sendValue(r, ValueOf(v))
	case v.Kind() == reflect.Pointer && !v.IsNil():
		send(r, v.Elem())
	case v.Kind() == reflect.Slice:
		r.begin(false)
		for i := range v.Len() {
			send(r, v.Index(i))
		}
		r.end()
	case v.Kind() == reflect.Struct:
		r.begin(true)
		for _, field := range Fields(v.Type()) {
			r.key(field.Name)
			send(r, v.FieldByIndex(field.Index))
		}
		r.end()
	default:
		r.scalar(ValueOf(v))
	}
}

func sendValue(r receiver, v model.Value) {
	switch v.Kind {
	case model.Fields:
		sendFields(r, v.Struct.Columns, func(i int) model.Value { return v.List[i] })
	case model.List:
		r.begin(false)
		for _, element := range v.List {
			sendValue(r, element)
		}
		r.end()
	default:
		r.scalar(v)
	}
}

func sendFields(r receiver, columns []*model.Column, value func(int) model.Value) {
	r.begin(true)
	for i, c := range columns {
		r.key(c.Name)
		sendValue(r, value(i))
	}
	r.end()
}

var fieldsByType sync.Map

// Fields returns the fields of one of a document's structs that are keys in its data.
func Fields(t reflect.Type) []reflect.StructField {
	fields, ok := fieldsByType.Load(t)
	if !ok {
		isNoKey := func(f reflect.StructField) bool { return f.Anonymous || !f.IsExported() }
		fields = slices.DeleteFunc(reflect.VisibleFields(t), isNoKey)
		fieldsByType.Store(t, fields)
	}
	return fields.([]reflect.StructField)
}

// ValueOf returns a field of a document that holds no struct, or holds a Value or RowFeatures, as a Value.
func ValueOf(v reflect.Value) model.Value {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return model.Value{}
		}
		return ValueOf(v.Elem())
	case reflect.String:
		return text(v.String())
	case reflect.Bool:
		if v.Bool() {
			return model.Value{Kind: model.Bool, Int: 1}
		}
		return model.Value{Kind: model.Bool}
	case reflect.Slice:
		list := make([]model.Value, v.Len())
		for i := range list {
			list[i] = ValueOf(v.Index(i))
		}
		return model.Value{Kind: model.List, List: list}
	case reflect.Struct:
		if features, ok := reflect.TypeAssert[RowFeatures](v); ok {
			return model.Value{Kind: model.List, List: each(features.Names(), text)}
		}
		return v.Interface().(model.Value)
	}
	if v.CanUint() {
		return model.Value{Kind: model.Uint, Int: int64(v.Uint())}
	}
	return model.Value{Kind: model.Int, Int: v.Int()}
}

func text(s string) model.Value { return model.Value{Kind: model.String, Text: s} }
