package golang

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tblgo/tblgo/internal/isa"
	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// The Go names of an instruction table, besides the type of its rows.
//
// Inst, NewInst and Decode are declared as any other name is. The rest are
// offered: they give way to whatever else in the package has the name, since an instruction
// set is not wrong for having an operand called "size".

// instructionNames is the offered names that depend on the instructions. One that gave way is empty.
type instructionNames struct {
	builders []builderNames // by instruction
	methods  []*operandMethod
}

type builderNames struct {
	goName     string
	parameters []parameter
}

type parameter struct{ name, goType string }

// An operandMethod gives the operands of one name.
type operandMethod struct {
	operand, goName string
	// values is their range in all instructions, and tables the Go types that TypeOf gives them, or "".
	values isa.Range
	tables map[string]bool
}

// An offer is a name that is declared only if it is free.
type offer struct {
	name
	rank   rank
	accept func(goName string)
}

// A rank decides between offers of one name.
type rank uint8

const (
	respeltRank rank = iota // Go spells it otherwise than TableGen does
	exactRank
	fixedRank
	renamedRank // by a GoName def, so that a clash is an error
)

func rankOf(source string) rank {
	if exported(source) == source {
		return exactRank
	}
	return respeltRank
}

// instMethods are those that every Inst has, and its field.
var instMethods = strings.Fields("Op Size Append Operands Operand With String MarshalText UnmarshalText")

// nameDecoder names what a table with encodings has besides the type of its rows.
func (p *planner) nameDecoder(t *model.Table, names *tableNames, prefix string) {
	names.api["Inst"] = p.choose("type", prefix+"Inst", t.Span)
	names.api["NewInst"] = p.choose("function", prefix+"NewInst", t.Span)
	names.api["Decode"] = p.choose("function", prefix+"Decode", t.Span)
}

// nameInstructionExtras makes the offers of all instruction tables. It comes after all other names are declared.
func (p *planner) nameInstructionExtras() {
	var offers []offer
	taken := map[string]name{}
	for _, t := range p.model.Tables {
		if t.InstructionSet == nil {
			continue
		}
		names := p.tables[t]
		for _, method := range instMethods {
			n := name{goName: method, in: names.api["Inst"], what: "method", owner: t.Name, span: t.Span, chosen: true}
			taken[n.qualified()] = n
		}
		offers = slices.Concat(offers, fixedOffers(t, names), p.methodOffers(t, names), p.builderOffers(t, names))
	}
	if len(offers) == 0 {
		return
	}
	for _, n := range p.names {
		taken[n.qualified()] = n
	}
	p.settle(offers, taken)
}

// settle declares the offers that are free, and that outrank all others for their name.
// The order of the defs does not matter.
func (p *planner) settle(offers []offer, taken map[string]name) {
	type contest struct {
		best    rank
		entries int // of that rank
	}
	contests := make(map[string]contest, len(offers))
	for i := range offers {
		o := &offers[i]
		if to := p.newName(o.owner, o.source); to.IsGiven() {
			o.goName, o.span, o.rank = to.Text, to.Span, renamedRank
		}
		switch c := contests[o.qualified()]; {
		case o.rank > c.best:
			contests[o.qualified()] = contest{o.rank, 1}
		case o.rank == c.best:
			contests[o.qualified()] = contest{o.rank, c.entries + 1}
		}
	}
	for _, o := range offers {
		holder, isTaken := taken[o.qualified()]
		whyNot := ""
		if o.in != "" {
			whyNot = whyNoMethod(o.goName, "")
		}
		switch {
		case o.rank == renamedRank && isTaken:
			p.Add(clash(holder, o.name))
		case o.rank == renamedRank && whyNot != "":
			p.Add(diag.Errorf(o.span, diag.GoName, "%s cannot be a method: %s", o.goName, whyNot))
		case isTaken || whyNot != "" || !token.IsExported(o.goName):
		case o.rank == renamedRank || contests[o.qualified()] == contest{o.rank, 1}:
			taken[o.qualified()] = o.name
			p.names = append(p.names, o.name)
			o.accept(o.goName)
		}
	}
}

// newName returns the name that a GoName def gives to something, if any does.
func (p *planner) newName(owner, source string) model.Setting {
	for _, from := range []string{owner + "." + source, source} {
		if r := p.renames[from]; r != nil {
			r.used = true
			return r.To
		}
	}
	return model.Setting{}
}

// A fixedName is one that every instruction table offers.
type fixedName struct {
	key, what string // key is what templates know it by
	in        string // the key of the type whose method it is
	goName    string
	// isNeeded says that other code uses it, so that it stays, unexported, if it must give way.
	isNeeded bool
}

var fixedNames = []fixedName{
	{"NeedsMore", "function", "", "NeedsMore", false},
	{"ParseAsm", "function", "", "ParseAsm", false},
	{"OpOperands", "method", "Kind", "Operands", false},
	{"Asm", "method", "Inst", "Asm", false},
	{"AppendAsm", "method", "Inst", "AppendAsm", true},
	{"InstOperand", "type", "", "InstOperand", true},
	{"AsmError", "type", "", "AsmError", true},
}

func fixedOffers(t *model.Table, names *tableNames) []offer {
	var offers []offer
	for _, fixed := range fixedNames {
		n := name{goName: fixed.goName, in: names.api[fixed.in], what: fixed.what, owner: t.Name, span: t.Span, chosen: true}
		if n.in == "" {
			n.goName = t.Prefix.Text + n.goName
		}
		n.source = n.qualified()
		offers = append(offers, offer{n, fixedRank, func(goName string) { names.api[fixed.key] = goName }})
	}
	return offers
}

// isLeftOut reports whether an offered name gave way, or now must to another file of the package.
func (d *decoderPrinter) isLeftOut(in, goName string) bool {
	_, isTaken := d.taken[name{in: in, goName: goName}.qualified()]
	return goName == "" || isTaken
}

// enterFixedNames puts those in the scope. One that is left out is empty.
func (d *decoderPrinter) enterFixedNames() {
	for _, fixed := range fixedNames {
		goName := d.names.api[fixed.key]
		switch {
		case !d.isLeftOut(d.names.api[fixed.in], goName):
		case fixed.isNeeded:
			goName = private(d.names.own, fixed.key)
		default:
			goName = ""
		}
		d.scope[fixed.key] = goName
	}
}

// methodOffers returns one for each name of an operand.
func (p *planner) methodOffers(t *model.Table, names *tableNames) []offer {
	byName := map[string]*operandMethod{}
	note := func(operand string, values isa.Range, table string) {
		m := byName[operand]
		if m == nil {
			m = &operandMethod{operand: operand, tables: map[string]bool{}}
			byName[operand] = m
		}
		m.values = m.values.Union(values)
		m.tables[table] = true
	}
	for _, in := range t.InstructionSet.Instructions {
		for _, e := range append([]*isa.Encoding{in.Encoding}, in.Additional...) {
			for i := range e.Operands {
				o := &e.Operands[i]
				note(o.Name, o.Range(), p.tableTypeOf(t, o))
			}
			for _, trailer := range e.Trailers {
				for _, word := range trailer.Words {
					note(word, trailer.Range(), "")
				}
			}
		}
	}
	var offers []offer
	for _, operand := range slices.Sorted(maps.Keys(byName)) {
		m := byName[operand]
		names.instructions.methods = append(names.instructions.methods, m)
		if m.goType() == "" {
			continue
		}
		n := name{
			goName: exported(operand), in: names.api["Inst"], signature: "func() " + m.goType(),
			what: "operand", source: names.api["Inst"] + "." + operand, owner: t.Name, span: t.Span,
		}
		offers = append(offers, offer{n, rankOf(operand), func(goName string) { m.goName = goName }})
	}
	return offers
}

// tableTypeOf returns the Go type that an operand's TypeOf gives it, or "".
func (p *Plan) tableTypeOf(t *model.Table, o *isa.Operand) string {
	typed := p.tables[t.OperandTypes[o.TypeOf.Text]]
	if typed == nil {
		return ""
	}
	return typed.api["Kind"]
}

// goType returns the table's type that the operand has in every instruction, or else its integerType.
func (m *operandMethod) goType() string {
	for table := range m.tables {
		if table != "" && len(m.tables) == 1 {
			return table
		}
	}
	return integerType(m.values)
}

// integerType returns the smallest that holds a range, or "" if none does.
func integerType(r isa.Range) string {
	if r.Width() > 64 {
		return ""
	}
	goType := "int" + strconv.Itoa(model.SizeFor(r.Width()))
	if r.IsSigned() {
		return goType
	}
	return "u" + goType
}

// builderOffers returns one for each instruction that has a name.
func (p *planner) builderOffers(t *model.Table, names *tableNames) []offer {
	// A parameter has the type of the operand's method, so that what one instruction gives fits another.
	parameters := map[string]parameter{}
	for _, m := range names.instructions.methods {
		parameters[m.operand] = parameter{parameterName(m.operand), integerType(m.values)}
	}
	instructions := t.InstructionSet.Instructions
	names.instructions.builders = make([]builderNames, len(instructions))
	offers := make([]offer, 0, len(instructions))
	for i, in := range instructions {
		if names.rows[i] == "" {
			continue
		}
		b := &names.instructions.builders[i]
		var signature []string
		for j := range in.Encoding.Operands {
			o := &in.Encoding.Operands[j]
			next := parameters[o.Name]
			if table := p.tableTypeOf(t, o); table != "" {
				next.goType = table
			} else if next.goType == "" {
				next.goType = integerType(o.Range())
			}
			for slices.ContainsFunc(b.parameters, func(earlier parameter) bool { return earlier.name == next.name }) {
				next.name += "_"
			}
			b.parameters, signature = append(b.parameters, next), append(signature, next.goType)
		}
		if len(in.Encoding.Trailers) > 0 {
			signature = append(signature, "...int64")
		}
		label := t.Rows[i].Label
		goName := t.Prefix.Text + "New" + exported(label)
		n := name{
			goName: goName, signature: "func(" + strings.Join(signature, ", ") + ")",
			what: "builder", source: goName, owner: t.Name, span: in.Record.Span(),
			part: model.RowPart, partName: t.Rows[i].Name,
		}
		offers = append(offers, offer{n, rankOf(label), func(goName string) { b.goName = goName }})
	}
	return offers
}

// trailingParameter is the last of a builder whose instruction may have trailing words.
const trailingParameter = "trailing"

// parameterName returns one for an operand, which hides nothing that a builder uses.
func parameterName(operand string) string {
	name := unexported(exportedOr("Operand", operand))
	hides := types.Universe.Lookup(name) != nil || token.IsExported(name) || name == trailingParameter
	if hides || !token.IsIdentifier(name) {
		return "operand" + exported(operand)
	}
	return name
}
