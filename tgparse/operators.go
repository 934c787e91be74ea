package tgparse

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/internal/eval"
)

// An Operator is one of TableGen's bang operators.
type Operator struct {
	Name  string // such as "!add"
	Usage string // such as "!add(number, number, ...)"
}

// Operators returns the bang operators in order of name.
func Operators() []Operator {
	var all []Operator
	for name, usage := range eval.Usages {
		all = append(all, Operator{name, usage})
	}
	slices.SortFunc(all, func(a, b Operator) int { return strings.Compare(a.Name, b.Name) })
	return all
}
