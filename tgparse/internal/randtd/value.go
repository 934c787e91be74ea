package randtd

import (
	"fmt"
	"slices"
	"strings"
)

// In a form, %T stands for a value of the wanted type, %i for an int, and so
// on by the letters in holes. %x declares an int for the holes after it.
var holes = map[byte]string{
	'i': "int", 'b': "bit", 'w': "bits<4>", 's': "string", 'l': "list<int>", 't': "list<string>", 'd': "dag", 'r': "Base",
	'R': "list<Base>",
}

var literals = map[string][]string{
	"int":          {"0", "1", "2", "7", "-3", "0x1F", "100"},
	"bit":          {"!eq(0, 0)", "!ne(0, 0)"},
	"bits<4>":      {"0b0000", "0b1010", "0b0111", "{1, 0, 0, 1}"},
	"string":       {`""`, `"a"`, `"Ab c"`, `"b0"`, "[{ x }]", `"p" "q"`},
	"list<int>":    {"[1]", "[3, 1, 2]", "[]<int>", "[0, 0]"},
	"list<string>": {`["a"]`, `["z", "a", ""]`, "[]<string>"},
	"dag":          {"(op)", "(op 1:$a)", `(op:$n "s", $b, (op2 b0))`},
	"Base":         {"b0", "b1"},
	"list<Base>":   {"[b0]", "[b1, b0]", "[]<Base>"},
}

var anyType = []string{"!if(%b, %T, %T)", "!cond(%b: %T, %b: %T, true: %T)", "!if(%i, %T, %T)"}

var forms = map[string][]string{
	"int": {
		"!add(%i, %i)", "!add(%i, %b, %w)", "!sub(%i, %i)", "!mul(%i, 3)", "!div(%i, -2)", "!and(%i, %i)", "!or(%i, %i, %i)",
		"!xor(%i, %i)", "!shl(%i, 2)", "!sra(%i, 1)", "!srl(%i, 60)", "!not(%i)", "!logtwo(!or(!and(%i, 255), 1))",
		"!size(%l)", "!size(%s)", "!size(%d)", "!empty(%t)", "!find(%s, %s)", "!head(!listconcat(%l, [4]))", "!cast<int>(%w)",
		"!foldl(%i, %l, %x, %x, !add(%i, %i))", "!cast<int>(!listconcat(%l, [8, 9])[1])", "!cast<Base>(%r).Id",
		"!isa<Base>(%r)",
		"!getdagarg<int>(!con((op 5), %d), 0)", "!initialized(%s)",
	},
	"bit": {
		"!eq(%i, %i)", "!ne(%s, %s)", "!lt(%i, %w)", "!le(%s, %s)", "!gt(%i, %i)", "!ge(%i, %b)", "!eq(%r, %r)",
		`!match(%s, "^a|[0-9]$")`,
	},
	"bits<4>": {"{%b, %b, %b, %b}", "!cast<bits<4>>(!and(%i, 15))", "{%b, 0b01, %b}"},
	"string": {
		"!strconcat(%s, %s, %s)", "!tolower(%s)", "!toupper(%s)", `!subst("a", %s, %s)`,
		`!substr(!strconcat("xy", %s), 1, 3)`,
		"!interleave(%t, %s)", `!interleave(%l, "-")`, "!cast<string>(%i)", `"n" # !add(%i, 0)`, "!cast<Base>(%r).Tag",
		"!repr(%l)",
	},
	"list<int>": {
		"[%i, %i]", "!listconcat(%l, %l)", "!listremove(!range(!and(%i, 7)), [1, 3])", "!listsplat(%i, 2)",
		"!range(!and(%i, 3))", "!range(5, !and(%i, 3), -2)",
		"!foreach(%x, %l, %i)", "!filter(%x, %l, %b)", "!tail(!listconcat([0], %l))", "!listflatten([%l, %l])",
		"!listconcat([1, 2], %l)[1, 0...1]",
	},
	"list<string>": {"[%s, %s]", "!listconcat(%t, %t)", "!foreach(%x, %l, %s)", `!listremove(["a", "b", "a"], ["a"])`},
	"dag": {
		"(op %i, %s:$x, %d)", "!con(%d, %d)", `!dag(op, [%i, %i], ["k", ?])`, "!setdagop(%d, op)", `!setdagopname(%d, "o")`,
		"!setdagarg(!con((op 0), %d), 0, %w)", `!setdagname(!con((op 0), %d), 0, "y")`, "(op %r, %l, %b)",
	},
	"Base":       {"Base<%i>", `!cast<Base>("b" # !and(%i, 1))`, "!head(!listconcat(%R, [b1]))"},
	"list<Base>": {"[%r, %r]", "!listconcat(%R, %R)", "!foreach(%x, %l, %r)"},
}

// atom returns a variable, another def's field, or a literal.
func (w *writer) atom(typ string) string {
	visible := slices.DeleteFunc(slices.Concat(w.scope, w.defs), func(v variable) bool {
		return v.typ != typ || v.rank >= w.below
	})
	if len(visible) > 0 && w.IntN(4) > 0 {
		return pick(w, visible).name
	}
	return pick(w, literals[typ])
}

func (w *writer) value(typ string, depth int) string {
	choice := w.IntN(10)
	if depth == 0 || choice < 2 {
		return w.atom(typ)
	}
	if choice == 2 && len(w.classes) > 0 {
		c := pick(w, w.classes)
		if i := slices.IndexFunc(c.fields, func(f variable) bool { return f.typ == typ }); i >= 0 {
			return w.use(c, depth-1) + "." + c.fields[i].name
		}
	}
	form := pick(w, forms[typ])
	if choice == 3 {
		form = pick(w, anyType)
	}
	var text string
	w.scoped(func() { text = w.fill(form, typ, depth-1) })
	return text
}

func (w *writer) fill(form, typ string, depth int) string {
	parts := strings.Split(form, "%")
	var declared []variable
	for i, part := range parts[1:] {
		var text string
		switch hole := part[0]; hole {
		case 'x':
			text = w.fresh("x")
			declared = append(declared, variable{name: text, typ: "int"})
		case 'T':
			text = w.value(typ, depth)
		default:
			if hole != 'l' { // the list that a variable runs over cannot read it
				w.scope, declared = append(w.scope, declared...), nil
			}
			text = w.value(holes[hole], depth)
		}
		parts[i+1] = fmt.Sprint(text, part[1:])
	}
	return strings.Join(parts, "")
}
