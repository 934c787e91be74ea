package eval

import "github.com/tblgo/tblgo/tgparse/diag"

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

func (c *compiler) refer(use, decl pos, r Reference) {
	if c.index && use.start != 0 && decl.start != 0 {
		r.Use, r.Decl = c.p.span(use), c.p.span(decl)
		c.p.References = append(c.p.References, r)
	}
}

func (c *compiler) referToField(use pos, f *Field) {
	if c.index {
		c.refer(use, f.read.pos, Reference{Kind: FieldSymbol, Name: f.Name(), Type: f.Type})
	}
}

func (c *compiler) referToBinding(use pos, b *binding) {
	if !c.index {
		return
	}
	r := Reference{Kind: VariableSymbol, Name: b.name.name, Type: b.typ}
	if b.role == outerParam || b.role == classParam {
		r.Kind = ArgumentSymbol
	}
	if b.isConst() {
		r.Value = b.val
	}
	c.refer(use, b.pos, r)
}
