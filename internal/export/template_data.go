package export

import "github.com/tblgo/tblgo/internal/model"

// An object is what a template sees of one in JSON.
type object = map[string]any

// A dataBuilder is a receiver that makes objects, lists and Go's own scalars.
type dataBuilder struct {
	result any
	open   []container
}

var emptyList any = []any{} // most lists are, and this spares each an allocation

// A container is an object or, if that is nil, a list.
type container struct {
	object object
	key    string
	list   []any
}

func (b *dataBuilder) add(v any) {
	if len(b.open) == 0 {
		b.result = v
	} else if c := &b.open[len(b.open)-1]; c.object != nil {
		c.object[c.key] = v
	} else {
		c.list = append(c.list, v)
	}
}

func (b *dataBuilder) begin(isObject bool) {
	c := container{}
	if isObject {
		c.object = object{}
	}
	b.open = append(b.open, c)
}

func (b *dataBuilder) key(name string) { b.open[len(b.open)-1].key = name }

func (b *dataBuilder) end() {
	c := b.open[len(b.open)-1]
	if b.open = b.open[:len(b.open)-1]; c.object != nil {
		b.add(c.object)
	} else if c.list == nil {
		b.add(emptyList)
	} else {
		b.add(c.list)
	}
}

func (b *dataBuilder) scalar(v model.Value) {
	switch v.Kind {
	case model.Absent:
		b.add(nil)
	case model.Bool:
		b.add(v.Int != 0)
	case model.Int:
		b.add(v.Int)
	case model.Uint:
		b.add(uint64(v.Int))
	case model.Float:
		b.add(v.Float())
	default:
		b.add(v.Text)
	}
}
