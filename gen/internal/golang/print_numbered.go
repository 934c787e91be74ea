package golang

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tblgo/tblgo/internal/model"
)

// numberedConstants writes the type of constants that have numbers of their own, or are flags.
func (p *printer) numberedConstants(t *model.Table, names *tableNames) {
	kind := names.api["Kind"]
	p.scope["row"], p.scope["zero"] = p.scope["rows"]+"[i].value", "0"
	sentence := "$Kind is one $noun of the table $Info, which declares its number.\n"
	switch {
	case t.Flags && t.ValueColumn != nil:
		sentence = "$Kind is a combination of the flags in the table $Info.\n"
	case t.Flags:
		sentence = "$Kind is a combination of the flags in the table $Info. Their bits change\n" +
			"with the table, so store their names.\n"
	}
	p.kindType(t, sentence+"For a value that is in no row, each column has its default.")
	var constants []line
	for i, row := range t.Rows {
		if constant := names.rows[i]; constant != "" {
			value := kind + " = " + numberLiteral(t, row)
			constants = append(constants, line{memberDoc(constant, row.Record.Doc()), constant, value})
		}
	}
	p.constants("The values of $Kind.", constants)
	p.printReady(`
// $Kinds yields every $noun, in the order of their definitions.
func $Kinds() $iter.Seq[$Kind] {
	return func(yield func($Kind) bool) {
		for i := 1; i < len($rows) && yield($rows[i].value); i++ {
		}
	}
}
`)
	p.rowOfNumber(t, names)
	if t.Flags {
		p.flagMethods(t, names)
		return
	}
	number := formatNumber("k", t.NumberType.Kind == model.Uint)
	p.printReady(`
// String returns the name of the $noun or, if it has none, its number, as in $Kind(77).
func (k $Kind) String() string {
	if name := k.row().name; name != "" {
		return name
	}
	return "$Kind(" + ` + number + ` + ")"
}
`)
}

// formatNumber returns a template for the decimal digits of a variable.
func formatNumber(variable string, isUnsigned bool) string {
	if isUnsigned {
		return "$strconv.FormatUint(uint64(" + variable + "), 10)"
	}
	return "$strconv.FormatInt(int64(" + variable + "), 10)"
}

// rowOfNumber writes the method row. It goes through an array if the numbers lie close together, and else by a hash.
func (p *printer) rowOfNumber(t *model.Table, names *tableNames) {
	if len(t.Rows) == 0 {
		p.printReady("\nfunc (k $Kind) row() *$stored {\n\treturn &$rows[0]\n}\n")
		return
	}
	byNumber := func(a, b *model.Row) int { return t.NumberOf(a).Compare(t.NumberOf(b)) }
	least := uint64(slices.MinFunc(t.Rows, byNumber).Number)
	span := uint64(slices.MaxFunc(t.Rows, byNumber).Number) - least
	if span < uint64(8*len(t.Rows)+256) {
		indexes := make([]int, span+1)
		for i, row := range t.Rows {
			indexes[uint64(row.Number)-least] = i + 1
		}
		array := private(names.own, "byNumber")
		p.printReady(denseRowTemplate, "least", strconv.FormatUint(least, 10), "indexes", array)
		p.numbers(array, "", indexes)
		return
	}
	find, declare := p.statements(search{
		owner: names.own, keys: len(t.Rows), code: "h := $keyMix($seed, uint64(k))",
		hash:   func(seed uint64, i int) uint64 { return keyMix(seed, uint64(t.Rows[i].Number)) },
		answer: func(i int) int { return i + 1 },
	})
	p.printReady(sparseRowTemplate, "find", find)
	declare()
}

const denseRowTemplate = `
func (k $Kind) row() *$stored {
	if i := uint64(k) - $least; i < uint64(len($indexes)) {
		return &$rows[$indexes[i]]
	}
	return &$rows[0]
}
`

const sparseRowTemplate = `
func (k $Kind) row() *$stored {
	$find
	if row := &$rows[i]; row.value == k {
		return row
	}
	return &$rows[0]
}
`

// flagMethods writes Has and String for flags.
func (p *printer) flagMethods(t *model.Table, names *tableNames) {
	rows := slices.DeleteFunc(slices.Clone(t.Rows), func(row *model.Row) bool { return row.Name == "" })
	slices.SortFunc(rows, func(a, b *model.Row) int { return cmp.Compare(uint64(a.Number), uint64(b.Number)) })
	ascending := make([]int, len(rows))
	for i, row := range rows {
		ascending[i] = row.Index + 1
	}
	array := private(names.own, "ascending")
	p.printReady(flagsTemplate, "Has", flagsHas(t), "ascending", array,
		"separator", model.FlagSeparator, "none", model.NoFlags)
	p.numbers(array, "uint32", ascending)
}

const flagsTemplate = `
// $Has reports whether k has every one of the given flags.
func (k $Kind) $Has(flags $Kind) bool {
	return k&flags == flags
}

// String returns the name of the row that is just k, or else the names of its flags from the
// least, with $separator between. Bits that are no flag follow as a number, and no flags are "$none".
func (k $Kind) String() string {
	if name := k.row().name; name != "" {
		return name
	}
	if k == 0 {
		return "$none"
	}
	var names []string
	rest := k
	for _, i := range $ascending {
		if row := &$rows[i]; k.$Has(row.value) && rest&row.value != 0 {
			names = append(names, row.name)
			rest &^= row.value
		}
	}
	if rest != 0 {
		names = append(names, "$Kind(0x"+$strconv.FormatUint(uint64(rest), 16)+")")
	}
	return $strings.Join(names, "$separator")
}
`

// flagsParser writes the function that reads what String gives for flags.
func (p *printer) flagsParser(names *tableNames, parsed []named) {
	parseOne := private(names.own, "parseFlag")
	p.printReady(`
// $Parse reads the exact names of flags, with $separator between them. Empty text and "$none" are no flags.
func $Parse(names string) ($Kind, bool) {
	var all $Kind
	for more := names != "" && names != "$none"; more; {
		var name string
		name, names, more = $strings.Cut(names, "$separator")
		flag, ok := $parseOne(name)
		if !ok {
			return 0, false
		}
		all |= flag
	}
	return all, true
}
`, "parseOne", parseOne, "separator", model.FlagSeparator, "none", model.NoFlags)
	p.parser(parseOne, names.api["Kind"], "$parse returns the flag that goes by exactly this name.", parsed)
}
