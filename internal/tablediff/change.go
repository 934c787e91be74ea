package tablediff

import (
	"encoding/json"
	"fmt"

	"github.com/tblgo/tblgo/gen"
)

// A Change is one difference. Its JSON form is what scripts read.
type Change struct {
	Table  string // or enum
	Action Action
	// What is "table", "enum", "column", "lookup", "row", "member", "feature",
	// "alias", "implication", "cell", "type", "default", "description", "value" or "Go name".
	What string
	// Of is the row that has the cell, alias or feature, or the feature that has the implication.
	Of       *string
	Name     string
	Old, New *Value // nil unless Action is Changed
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
		text = fmt.Sprintf("%s %s -> %s", c.Name, c.Old, c.New)
	case c.Action == Changed:
		return fmt.Sprintf("%s: %s %s -> %s", c.Name, c.What, c.Old, c.New)
	}
	if c.Of != nil {
		return *c.Of + ": " + text
	}
	return text
}

// A Value is one side of a change.
type Value struct{ gen.Value }

// MarshalJSON gives a number, boolean, string or list, and null for an absent value.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.Kind {
	case gen.Absent:
		return []byte("null"), nil
	case gen.Bool, gen.Int, gen.Uint:
		return []byte(v.String()), nil
	case gen.List:
		list := make([]Value, len(v.List))
		for i, element := range v.List {
			list[i] = Value{element}
		}
		return json.Marshal(list)
	}
	return json.Marshal(v.Text)
}
