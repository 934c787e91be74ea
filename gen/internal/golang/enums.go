package golang

import (
	"github.com/tblgo/tblgo/internal/model"
)

func (p *planner) nameEnum(e *model.Enum) {
	p.owner = e.Name
	names := &enumNames{members: make([]string, len(e.Members))}
	p.enums[e] = names
	names.typ = p.declare(name{
		goName: exportedOr("Enum", e.Name), signature: e.Base.String(), what: "enum", source: e.Name, span: e.Span,
	})
	names.all, names.parse = p.choose("function", "All"+names.typ, e.Span), p.choose("function", "Parse"+names.typ, e.Span)
	for i, m := range e.Members {
		if m.Name != "" {
			names.members[i] = p.declare(name{
				goName: beginWith(names.typ, exported(m.Name)), signature: names.typ,
				what: "member", source: m.Label, span: m.Record.Span(), part: model.MemberPart, partName: m.Name,
			})
		}
	}
}

func (p *printer) enum(e *model.Enum, names *enumNames) {
	p.scope = map[string]string{
		"Enum": names.typ, "base": e.Base.String(), "All": names.all,
		"members": private(names.typ, "members"),
	}
	p.print("\n${doc}type $Enum $base\n", "doc", p.doc(e.Doc, "$Enum is an enumeration."))
	var constants []line
	var members []string
	var parsed []named
	for i, m := range e.Members {
		constant := names.members[i]
		value := names.typ + " = " + e.ValueOf(m).String()
		constants = append(constants, line{memberDoc(constant, m.Record.Doc()), constant, value})
		if i == 0 || m.Value != e.Members[i-1].Value {
			members = append(members, "\t{"+constant+", "+quote(m.Name)+"},\n")
		}
		if e.Member(m.Name) == m {
			parsed = append(parsed, named{m.Name, constant})
		}
	}
	p.constants("The values of $Enum.", constants)
	p.printReady(`
// String returns the name of e. Of several names for one value, it is the first defined.
func (e $Enum) String() string {
	i := $sort.Search(len($members), func(i int) bool {
		return $members[i].value >= e
	})
	if i < len($members) && $members[i].value == e {
		return $members[i].name
	}
	return "$Enum(" + ` + formatNumber("e", e.Base.Kind == model.Uint) + ` + ")"
}

// $All yields each value of $Enum once, from the least.
func $All() $iter.Seq[$Enum] {
	return func(yield func($Enum) bool) {
		for i := range len($members) {
			if !yield($members[i].value) {
				return
			}
		}
	}
}
`)
	p.textMethods(nameType{
		receiver: "e", typ: names.typ, parse: names.parse, noun: names.typ,
		declaresNumbers: e.ValueField != "", isUnsigned: e.Base.Kind == model.Uint,
	})
	p.parser(names.parse, names.typ, "$parse returns the $Enum that has exactly this name.", parsed)
	if len(members) > 0 {
		members[0] = "\n" + members[0]
	}
	array := p.topBlock(p.expand("\nvar $members = [...]struct {\n\tvalue $Enum\n\tname  string\n}{"))
	array.add(append(members, "}\n")...)
}
