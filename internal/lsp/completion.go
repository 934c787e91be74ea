package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// maxCompletions is the length of a list. A longer one is marked incomplete, and the editor asks again as the word grows.
const maxCompletions = 500

// A completer gathers the names that fit at a cursor.
type completer struct {
	cursor
	*analysis
	candidates []candidate
	seen       map[string]bool
}

// A candidate is a name that fits. Only those that make the list are described.
type candidate struct {
	name     string
	kind     int
	rank     int // as match gives
	describe func() (detail, doc string)
}

func (q *query) completion() (completionList, error) {
	list := completionList{Items: []completionItem{}}
	a, err := q.recentAnalysis()
	if err != nil {
		return list, err
	}
	offset := q.doc.offset(q.Position)
	c := completer{cursor: readCursor(q.doc.file, a.root.Defines, offset), analysis: a, seen: map[string]bool{}}
	c.gather()
	if c.expects == expectsNothing {
		c.completeOptionText(q.doc.file, a.root.Defines, offset)
	}
	slices.SortStableFunc(c.candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	list.IsIncomplete = len(c.candidates) > maxCompletions
	for i, found := range c.candidates[:min(len(c.candidates), maxCompletions)] {
		item := completionItem{Label: found.name, Kind: q.server.client.TextDocument.Completion.CompletionItemKind.or(found.kind, itemVariable), SortText: fmt.Sprintf("%03d", i)}
		// Editors take neither the ! of an operator nor the spaces in a string for a part of the word.
		if c.expects == expectsOperator || c.expects == expectsNothing {
			item.Edit = &textEdit{q.rangeOf(q.doc.file.Span(offset-int32(len(c.prefix)), offset)), found.name}
		}
		if found.describe != nil {
			item.Detail, item.Documentation = found.describe()
		}
		list.Items = append(list.Items, item)
	}
	return list, nil
}

// gather adds the candidates, those that are declared nearest first.
func (c *completer) gather() {
	switch c.expects {
	case expectsStatement:
		c.keywords(syntax.TokAssert, syntax.TokMulticlass)
	case expectsItem:
		c.keywords(syntax.TokAssert, syntax.TokLet)
		c.keywords(syntax.TokField, syntax.TokField)
		fallthrough
	case expectsType:
		c.keywords(syntax.TokBit, syntax.TokList)
		c.declared(tgparse.TypeSymbol, itemClass)
		fallthrough
	case expectsClass:
		c.classes()
	case expectsMulticlass:
		c.declared(tgparse.MulticlassSymbol, itemModule)
		c.classes()
	case expectsField:
		c.letTargets()
	case expectsMember:
		c.members()
	case expectsValue:
		for _, l := range slices.Backward(c.locals) {
			if !l.isField {
				c.add(l.name, itemVariable, nil)
			}
		}
		c.ownFields()
		c.keywords(syntax.TokTrue, syntax.TokFalse)
		c.declared(tgparse.VariableSymbol, itemVariable)
		c.defs()
		c.classes()
	case expectsOperator:
		for _, op := range tgparse.Operators() {
			c.add(op.Name, itemFunction, func() (string, string) { return op.Usage, "" })
		}
	}
}

func (c *completer) add(name string, kind int, describe func() (detail, doc string)) {
	if rank, ok := match(name, c.prefix); ok && !c.seen[name] {
		c.seen[name], c.candidates = true, append(c.candidates, candidate{name, kind, rank, describe})
	}
}

// match reports whether name has the letters of typed in their order, whatever their case.
// The rank is lowest if name is typed, then if it starts with it, then if it holds it.
func match(name, typed string) (rank int, ok bool) {
	rest := typed
	for i := 0; i < len(name) && rest != ""; i++ {
		if name[i]|' ' == rest[0]|' ' { // that bit is the case of a letter
			rest = rest[1:]
		}
	}
	switch {
	case rest != "":
		return 0, false
	case name == typed:
		return 0, true
	case strings.HasPrefix(name, typed):
		return 1, true
	case strings.EqualFold(name[:len(typed)], typed):
		return 2, true
	case strings.Contains(strings.ToLower(name), strings.ToLower(typed)):
		return 3, true
	}
	return 4, true
}

func (c *completer) keywords(first, last syntax.TokenKind) {
	for k := first; k <= last; k++ {
		c.add(k.String(), itemKeyword, nil)
	}
}

func (c *completer) classes() {
	for class := range c.records.Classes() {
		c.add(class.Name(), itemClass, func() (string, string) { return signature(class), class.Doc() })
	}
}

func (c *completer) defs() {
	for r := range c.records.Defs() {
		if !r.Anonymous() {
			c.add(r.Name(), itemConstant, func() (string, string) { return "def " + r.Name() + parents(r.Superclasses()), r.Doc() })
		}
	}
}

// declared adds the global names of one kind. Of the variables, only those have a value.
func (c *completer) declared(symbol tgparse.SymbolKind, kind int) {
	for _, ref := range c.references() {
		if ref.Kind == symbol && ref.Use == ref.Decl && (symbol != tgparse.VariableSymbol || ref.Value.Kind() != tgparse.Invalid) {
			c.add(ref.Name, kind, nil)
		}
	}
}

// letTargets adds what may follow let: a field, or a mode and then a field.
func (c *completer) letTargets() {
	if c.inBody {
		c.ownFields()
	} else {
		c.allFields()
	}
	if c.mode == syntax.Replace {
		for _, mode := range []syntax.LetMode{syntax.Append, syntax.Prepend} {
			c.add(mode.String(), itemKeyword, func() (string, string) { return describeMode(mode) })
		}
	}
}

// suits reports whether a field of this type may stand at the cursor. Only a sequence can be added to.
func (c *completer) suits(t tgparse.Type) bool {
	return c.mode == syntax.Replace || t.Kind() == tgparse.List || t.Kind() == tgparse.String || t.Kind() == tgparse.Dag
}

func (c *completer) fields(fields []tgparse.Field) {
	for _, f := range fields {
		_, _, suitsDef := c.optionIn(c.parents, f.Name)
		if !c.suits(f.Type) || !suitsDef {
			continue
		}
		c.add(f.Name, itemField, func() (string, string) {
			return strings.TrimSuffix(declaration(f), ";"), c.withOptionRules(f.Doc(), c.parents, f.Name)
		})
	}
}

func (c *completer) inherited() []tgparse.Field {
	var fields []tgparse.Field
	for _, name := range c.parents {
		if class := c.records.Class(name); class != nil {
			fields = append(fields, class.Fields()...)
		}
	}
	return fields
}

func (c *completer) ownFields() {
	c.fields(c.inherited())
	for _, l := range c.locals {
		if l.isField {
			c.add(l.name, itemField, nil)
		}
	}
}

func (c *completer) allFields() {
	for _, ref := range c.references() {
		if ref.Kind == tgparse.FieldSymbol && ref.Use == ref.Decl && c.suits(ref.Type) {
			c.add(ref.Name, itemField, func() (string, string) { return ref.Type.String() + " " + ref.Name, "" })
		}
	}
}

// members adds the fields of what stands before a dot, or every field if its class is not known.
func (c *completer) members() {
	class := c.records.Class(c.owner)
	for _, f := range c.inherited() {
		if f.Name == c.owner && len(f.Type.Classes()) > 0 {
			class = f.Type.Classes()[0]
		}
	}
	for _, l := range c.locals {
		if l.name == c.owner {
			class = c.records.Class(l.typeName)
		}
	}
	switch r := c.records.Def(c.owner); {
	case class != nil:
		c.fields(class.Fields())
	case r != nil:
		c.fields(r.Fields())
	default:
		c.allFields()
	}
}

// describeMode shows how a let with append or prepend is written, and says what it does.
func describeMode(mode syntax.LetMode) (code, doc string) {
	side := "after"
	if mode == syntax.Prepend {
		side = "before"
	}
	return "let " + mode.String() + " Field = value", "Puts the value " + side + " the list, string or dag that the field holds so far."
}
