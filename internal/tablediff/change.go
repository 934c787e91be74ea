package tablediff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/export"
	"github.com/tblgo/tblgo/internal/model"
)

// A Change is one difference. Its JSON form is what scripts read.
type Change struct {
	Table  *string // or enum or struct; nil for an option of the whole file
	Action Action
	// What is the kind of thing that was added or removed, such as "row", or the fact that changed, such as "type".
	What string
	// Of is the row that has the cell, alias or feature, or the feature that has the implication.
	Of       *string
	Name     string
	Old, New *Value // nil unless Action is Changed
	// Breaking says that a caller stops compiling, that a call means something
	// else, or that a name or declared number which was stored no longer reads back.
	Breaking bool
}

// An Action says what happened.
type Action string

// The actions.
const (
	Added   Action = "added"
	Removed Action = "removed"
	Changed Action = "changed"
)

// String returns the change as one line, without its table.
func (c Change) String() string {
	text := fmt.Sprintf("%s %s %s", c.What, c.Name, c.Action)
	switch {
	case c.What == "cell":
		text = c.Name + " " + transition(*c.Old, *c.New)
	case c.Action == Changed:
		text = fmt.Sprintf("%s: %s %s", c.Name, c.What, transition(*c.Old, *c.New))
	}
	if c.Of != nil {
		text = *c.Of + ": " + text
	}
	if c.Breaking {
		text += " (breaking)"
	}
	return text
}

// A Value is one side of a change.
type Value struct{ model.Value }

// String returns the value for people to read.
func (v Value) String() string { return quoteOddNames(v.Value, false).String() }

// quoteOddNames turns a name within a list or struct into a string, if it could be taken for two.
func quoteOddNames(v model.Value, within bool) model.Value {
	if within && v.Kind != model.Expr && strings.Contains(v.Text, ",") {
		v.Kind = model.String
	}
	v.List = slices.Clone(v.List)
	for i, part := range v.List {
		v.List[i] = quoteOddNames(part, true)
	}
	return v
}

// MarshalJSON gives the value as gen --format json does.
func (v Value) MarshalJSON() ([]byte, error) { return export.ValueJSON(v.Value) }

// word returns a value that reads as s, without quotes.
func word(s string) model.Value { return model.Value{Kind: model.RecordName, Text: s} }
