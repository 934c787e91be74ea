package eval

import (
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Reference ties a name in the source to its declaration.
type Reference struct {
	Use, Decl diag.Span
	Kind      SymbolKind
	Name      string
	Type      *Type
	Value     Value
}

// A SymbolKind says what a name stands for.
type SymbolKind uint8

// The kinds of symbol.
const (
	ClassSymbol SymbolKind = iota
	MulticlassSymbol
	DefSymbol
	FieldSymbol
	ArgumentSymbol
	VariableSymbol
	TypeSymbol
)

func (p *Program) refer(use, decl pos, r Reference) {
	if p.indexing && use.start != 0 && decl.start != 0 {
		r.Use, r.Decl = p.span(use), p.span(decl)
		p.References = append(p.References, r)
	}
}

func (p *Program) referToField(use pos, f *Field) {
	if p.indexing {
		p.refer(use, f.read.pos, Reference{Kind: FieldSymbol, Name: f.Name(), Type: f.Type})
	}
}

// referFromLet notes that l sets f, which may be nil. A let statement sets one field in many records.
func (p *Program) referFromLet(l *let, f *Field) {
	if p.indexing && f != nil && !slices.Contains(l.fields, f) {
		l.fields = append(l.fields, f)
		p.referToField(l.name, f)
	}
}

func (p *Program) referToBinding(use pos, b *binding) {
	if !p.indexing {
		return
	}
	r := Reference{Kind: VariableSymbol, Name: b.name.name, Type: b.typ}
	if b.role == outerParam || b.role == classParam {
		r.Kind = ArgumentSymbol
	}
	if b.isConst() {
		r.Value = b.val
	}
	p.refer(use, b.pos, r)
}
