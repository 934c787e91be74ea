package model

import (
	"github.com/tblgo/tblgo/tgparse/diag"
)

// columnRules is what a column's options ask of its cells.
type columnRules struct {
	// values must hold for each innermost value of a cell. The first that does not is reported.
	values                     []valueRule
	required, generic, combine Setting
	// needsNumbers is set if cells are compared, so that none may be an expression.
	needsNumbers bool
	// typeWasChosen is set if an option, and not the class, decided the type of its records.
	typeWasChosen bool
	isSet         bool
}

// A valueRule is a condition on one value.
type valueRule struct {
	want   string    // what it asks for, as in "at least 1"
	at     diag.Span // of the option that asks, if one does
	allows func(Value) bool
}

func (c *Column) addRule(rule valueRule) { c.rules.values = append(c.rules.values, rule) }

// needNumbers rules out expressions, whose values only the compiler knows. Call it before adding a rule that compares.
func (c *Column) needNumbers() {
	if c.rules.needsNumbers {
		return
	}
	c.rules.needsNumbers = true
	c.addRule(valueRule{want: "a number, which can be compared", allows: func(v Value) bool { return v.Kind != Expr }})
}

// canCompare reports whether typ, which is that of c or of its elements, has an order. If not, it blames the option.
func (b *builder) canCompare(c *Column, typ *Type, option string, at diag.Span) bool {
	if typ.Kind != Bool && !typ.Kind.IsNumber() {
		b.Add(c.badOption(at, option, "numbers"))
		return false
	}
	c.needNumbers()
	return true
}

func (b *builder) setOptional(c *Column, o Option) {
	if c.Options.Has("Required") {
		b.Add(diag.Errorf(o.Span, diag.BadOption, "column '%s' cannot be both Optional and Required", c.Name))
	}
	c.Optional = true
}

func (*builder) setRequired(c *Column, o Option) {
	c.Optional = false
	c.rules.required = o.setting()
}

// hasNoRange reports whether the column's Max is less than its Min.
func (c *Column) hasNoRange() bool {
	least, hasMin := c.Options.find("Min")
	most, hasMax := c.Options.find("Max")
	return hasMin && hasMax && most.Value.Int < least.Value.Int
}

func (b *builder) setMin(c *Column, o Option) {
	if b.canCompare(c, c.Type.Leaf(), o.Name, o.Span) && !c.hasNoRange() {
		c.addRule(valueRule{"at least " + o.Value.String(), o.Span, func(v Value) bool { return v.Compare(o.Value) >= 0 }})
	}
}

func (b *builder) setMax(c *Column, o Option) {
	switch {
	case !b.canCompare(c, c.Type.Leaf(), o.Name, o.Span):
	case c.hasNoRange():
		d := diag.Errorf(o.Span, diag.BadOption, "the Max of column '%s' is less than its Min", c.Name)
		b.Add(d.WithNote(c.Options.Get("Min").Span, "Min is given here"))
	default:
		c.addRule(valueRule{"at most " + o.Value.String(), o.Span, func(v Value) bool { return v.Compare(o.Value) <= 0 }})
	}
}

func (b *builder) setCombine(c *Column, o Option) {
	if b.canCompare(c, &c.Type, o.Value.String(), o.Span) {
		c.rules.combine = o.setting()
	}
}

func (b *builder) setGeneric(c *Column, o Option) {
	if o.Value.Text == "equal" || b.canCompare(c, &c.Type, o.Value.String(), o.Span) {
		c.rules.generic = o.setting()
	}
}

// A breach is a value that a rule does not allow.
type breach struct {
	valueRule
	value   Value
	element int // as in a conversionError
}

// firstBreach returns the first value in v that breaks a rule, or nil.
func (rules *columnRules) firstBreach(v Value) *breach {
	switch v.Kind {
	case Absent:
	case List:
		for i, element := range v.List {
			if found := rules.firstBreach(element); found != nil {
				found.element = i + 1
				return found
			}
		}
	default:
		for _, rule := range rules.values {
			if !rule.allows(v) {
				return &breach{valueRule: rule, value: v}
			}
		}
	}
	return nil
}
