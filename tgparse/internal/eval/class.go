package eval

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/value"
)

// A Class is a TableGen class.
type Class struct {
	name string
	*body

	p            *Program
	typ          *Type
	pos          pos
	start        int32          // of the statement
	ancestors    []value.TypeID // the type ids of all superclasses, sorted
	isParent     bool           // some class or def derives from it
	instantiated bool           // some expression makes records of it
	madeLate     bool           // one that is no constant does, so the check may make more
	unnamed      *expr          // what NAME is in an instance, where it has no value

	fieldValues struct { // what Fields returns
		once sync.Once
		list []Value
	}
}

// A body is what a class statement defines. A class that was first declared
// empty has two, and the records made in between keep the first.
type body struct {
	signature
	shape *shape
	recipe
	// template is the slots after the recipe. It is made when a record of the class is first evaluated.
	template atomic.Pointer[[]value.Slot]
	// instanceShape is shape with the class itself as its one parent.
	instanceShape *shape
}

// A signature is the parameters of a class or multiclass.
type signature struct {
	params   []*Field
	defaults []*expr // as written, or else a ? at the parameter's name
	required int     // how many there are up to the last that has no default
}

// hasDefault reports whether argument i may be left out. A value that is ?, or holds one, is no default.
func (sig *signature) hasDefault(i int) bool {
	return !sig.defaults[i].isConst() || !sig.defaults[i].val.Partial()
}

// A recipe says how a class or def fills its slots: first the blocks of its parents, then the steps.
type recipe struct {
	parents []inheritance
	steps   []step
}

// An inheritance fills the block of one parent.
type inheritance struct {
	*join
	args []expr // one for each parameter, up to the last that is given
}

// A step sets one slot. Later ones win.
type step struct {
	how   How
	slot  int32
	pos   pos
	field *Field // nil for a variable or a default
	value *expr
}

// IsA reports whether c is, or derives from, other.
func (c *Class) IsA(other *Class) bool {
	if c == other {
		return true
	}
	_, found := slices.BinarySearch(c.ancestors, other.typ.id)
	return found
}

func (c *Class) addAncestor(parent *Class) {
	c.ancestors = append(append(c.ancestors, parent.ancestors...), parent.typ.id)
	parent.typ.narrower = append(parent.typ.narrower, c.typ)
	slices.Sort(c.ancestors)
	c.ancestors = slices.Compact(c.ancestors)
}

// superclasses appends every superclass, each after its own.
func (s *shape) superclasses(list []*Class) []*Class {
	for _, c := range s.parents {
		if len(list) > maxSuperclasses { // only through a class that was defined after its use
			break
		}
		list = append(c.shape.superclasses(list), c)
	}
	return list
}

// Name returns the class's name.
func (c *Class) Name() string { return c.name }

// Program returns the program that c belongs to.
func (c *Class) Program() *Program { return c.p }

// Span returns the place of the class's name.
func (c *Class) Span() diag.Span { return c.p.span(c.pos) }

// Doc returns the comment above the class.
func (c *Class) Doc() string { return c.p.doc(c.start) }

// Superclasses returns every superclass, each after its own.
func (c *Class) Superclasses() []*Class { return c.shape.superclasses(nil) }

// Params returns the parameters, and their defaults where those are constants.
func (c *Class) Params() ([]*Field, []Value) {
	slots := make([]fieldSlot, len(c.params))
	for i, param := range c.params {
		slots[i] = fieldSlot{Field: param, slot: int32(i)}
	}
	return c.params, c.constants(slots)
}

// Fields returns the fields, and their values where those are constants. The caller must not change either.
func (c *Class) Fields() ([]*Field, []Value) {
	c.fieldValues.once.Do(func() { c.fieldValues.list = c.constants(slices.Collect(c.shape.fields.fieldSlots())) })
	return c.shape.fields.list(), c.fieldValues.list
}

// Field returns the field of that name, or nil, with its value as in Fields.
func (c *Class) Field(name string) (*Field, Value) {
	f := c.p.fieldOf(c.shape, name)
	if f.Field == nil {
		return nil, Value{}
	}
	_, values := c.Fields()
	if int(f.ordinal) >= len(values) { // a limit was passed
		return nil, Value{}
	}
	return f.Field, values[f.ordinal]
}

func (c *Class) constants(fields []fieldSlot) (values []Value) {
	c.p.read(0, func(m *machine) {
		m.reset()
		m.levels = append(m.levels, nil)
		slots := m.Slots(c.shape.size)
		m.fill(slots, 0, &c.recipe)
		for _, f := range fields {
			v := value.NotConstant()
			if s := slots[f.slot]; holdsConstant(s) {
				v = m.evalSlot(s, int(f.slot), f.Type)
			}
			values = append(values, m.Keep(v))
		}
	})
	return values
}

// holdsConstant reports whether s holds a value, to which constants may have been appended.
func holdsConstant(s value.Slot) bool {
	for s.IsLayered() && topLayer(s).kind == extendExpr && topLayer(s).args()[0].isConst() {
		_, s = s.Layers()
	}
	return !s.Pending()
}
