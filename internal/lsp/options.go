package lsp

import (
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// This file shows the options of tables in hover and completion. All that it knows of them is the model's list.

// optionIn returns the option that a field is in a def with the given parents, and the parent that has it.
// The option is nil if the field is none. suits is false if such a def cannot have it.
func (a *analysis) optionIn(parents []string, field string) (spec *model.OptionSpec, parent string, suits bool) {
	for _, name := range parents {
		class := a.records.Class(name)
		if class == nil {
			continue
		}
		if spec, suits := model.OptionOf(class, field); spec != nil {
			return spec, name, suits
		}
	}
	return nil, "", true
}

// withOptionRules adds to the comment of a field what it may be, and where, if it is an option.
func (a *analysis) withOptionRules(doc string, parents []string, field string) string {
	spec, _, _ := a.optionIn(parents, field)
	if spec == nil {
		return doc
	}
	if len(spec.Choices) > 0 {
		doc += "\n\nIt is " + report.Choices(spec.Choices) + "."
	}
	if spec.Needs() != "" {
		doc += "\n\nIt is for " + spec.Needs() + "."
	}
	return doc
}

// completeOptionText adds what may stand between the quotes of an option, if that is where the cursor is.
func (c *completer) completeOptionText(file *diag.File, defines []string, offset int32) {
	tokens, _ := syntax.Tokens(file, defines)
	text := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return file.Text[tokens[i].Start:tokens[i].End]
	}
	at := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Start < offset && offset < t.End })
	if !strings.HasPrefix(text(at), `"`) {
		return
	}
	// Only the start of a list and its other strings may lie between the = and this string.
	equals := at - 1
	for text(equals) == "[" || text(equals) == "," || strings.HasPrefix(text(equals), `"`) {
		equals--
	}
	if text(equals) != "=" || text(equals-2) != "let" {
		return
	}
	parents := readCursor(file, defines, tokens[equals-1].End).parents
	spec, parent, _ := c.optionIn(parents, text(equals-1))
	if spec == nil {
		return
	}
	c.prefix = file.Text[tokens[at].Start+1 : offset]
	for _, choice := range spec.Choices {
		c.add(choice, itemConstant, nil)
	}
	switch spec.Names {
	case model.AType:
		for _, r := range slices.Concat(c.records.DerivedFrom("TableOfColumns"), c.records.DerivedFrom("GenericEnum")) {
			c.add(r.Name(), itemClass, func() (string, string) { return "", r.Doc() })
		}
	case model.AField:
		head := equals
		for head > 0 && text(head) != parent {
			head--
		}
		if class := c.rowClass(text(head + 2)); class != nil { // after the parent's name and its <
			c.fields(class.Fields())
		}
	}
}

// rowClass returns the class that a table's def names in quotes, or that of the table which an option def names.
func (c *completer) rowClass(argument string) *tgparse.Class {
	if table := c.records.Def(argument); table != nil {
		return c.records.Class(td.Text(table, "_RowClass"))
	}
	return c.records.Class(strings.Trim(argument, `"`))
}
