package golang

import (
	"slices"

	"github.com/tblgo/tblgo/internal/model"
)

func (p *planner) nameInstructions(t *model.Table, names *tableNames) {
	prefix := p.givenName(t.Prefix)
	names.own = beginWith(prefix, exportedOr("Table", t.Name))
	p.nameRowAPI(t, names, prefix+"Op", prefix+"OpNone", prefix+"ParseOp", prefix+"Ops")
	p.nameDecoder(t, names, prefix)
	p.nameRows(t, names, func(label string) string { return prefixed(names.api["Kind"], exported(label)) })
}

// opColumns returns the columns that are methods of Op. The others only describe what the decoder holds.
func opColumns(t *model.Table) []*model.Column {
	described := t.InstructionSet.Columns
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *model.Column) bool {
		return c.Index < len(described) && !described[c.Index].IsMethod
	})
}

func (p *planner) nameInstructionColumns(t *model.Table, names *tableNames) {
	p.nameMethods(opColumns(t), names.api["Kind"], "", kindMethods(t))
	p.nameLookups(t, names, p.givenName(t.Prefix), names.api["Kind"])
}

func (p *printer) instructionTable(t *model.Table, names *tableNames) {
	p.enterRows(t, names)
	columns := opColumns(t)
	p.rowConstants(t, names, "uint16")
	p.methods(columns)
	p.lookups(t, names, 1)
	p.decoder(t, names)
	p.print("\ntype $stored struct {\nname string\n")
	p.storedFields(columns)
	p.print("}\n")
	p.storedRows(t, names, columns, func(fields []line, _ *model.Row) []line { return fields })
}
