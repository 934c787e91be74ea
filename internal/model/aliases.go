package model

import (
	"maps"
	"slices"

	"github.com/tblgo/tblgo/internal/report"
	"github.com/tblgo/tblgo/internal/spell"
	"github.com/tblgo/tblgo/internal/td"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// aliases adds those aliases whose targets are rows of t.
func (b *builder) aliases(t *Table) {
	added := map[string]*tgparse.Record{}
	for _, r := range b.Records.DerivedFrom("ProcessorAlias") {
		name, target := td.Text(r, "Name"), td.Text(r, "Alias")
		row := t.byName[target]
		switch {
		case row == nil || row.Name != target:
		case name == "":
			b.AddMissing(td.ErrorAt(r, diag.NoName, "this alias has no Name"))
		case added[name] != nil:
			b.Add(usedTwice(name, r, added[name]))
		case t.byName[name] != nil:
			b.Add(usedTwice(name, r, t.byName[name].Record))
		case b.isStableName(r, name):
			added[name], t.byName[name] = r, row
			row.Aliases = append(row.Aliases, Alias{name, r})
		}
	}
}

// checkAliasTargets reports aliases that lead to no row of any table, and to no Processor.
func (b *builder) checkAliasTargets() {
	aliases := b.Records.DerivedFrom("ProcessorAlias")
	if len(aliases) == 0 || !slices.ContainsFunc(b.model.Tables, func(t *Table) bool { return t.Kind == ProcessorTable }) {
		return
	}
	canonical, aliasNamed := map[string]bool{}, map[string]*tgparse.Record{}
	addNames := func(class, field string) {
		for _, r := range b.Records.DerivedFrom(class) {
			name, _ := nameOf(r, field)
			canonical[name] = name != ""
		}
	}
	addNames("Processor", "")
	for _, d := range b.declared {
		if d.kind == processorTable && d.class != nil {
			addNames(d.class.Name(), d.tableOptions.Get("NameField").Text)
		}
	}
	for _, r := range aliases {
		aliasNamed[td.Text(r, "Name")] = r
	}
	for _, r := range aliases {
		target := td.Text(r, "Alias")
		if canonical[target] {
			continue
		}
		d := td.ErrorAt(r, diag.AliasTarget, "the target '%s' of alias '%s' is not the name of a row", target, td.Text(r, "Name"))
		if other := aliasNamed[target]; other != nil {
			d = d.WithNote(other.Span(), "'%s' is itself an alias, of '%s'", target, td.Text(other, "Alias"))
		} else if b.MaySearch() {
			d = report.Suggest(d, target, spell.Nearest(target, maps.Keys(canonical)))
		}
		b.AddMissing(d)
	}
}
