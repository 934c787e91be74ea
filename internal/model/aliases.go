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

// readAliases adds those aliases whose targets are rows of t.
func (b *builder) readAliases(t *Table) {
	added := map[string]*tgparse.Record{}
	for _, r := range b.Records.DerivedFrom("ProcessorAlias") {
		name, target := td.NameOf(r, "Name"), td.Text(r, "Alias")
		row := t.byName[target]
		switch {
		case row == nil || row.Name != target:
		case name.Text == "":
			b.AddMissing(td.ErrorAt(r, diag.NoName, "this alias has no Name"))
		case added[name.Text] != nil:
			b.Add(usedTwice(name.Text, r, added[name.Text]))
		case t.byName[name.Text] != nil:
			b.Add(usedTwice(name.Text, r, t.byName[name.Text].Record))
		case b.isStable(r, name):
			added[name.Text] = r
			t.byName[name.Text] = row
			row.Aliases = append(row.Aliases, Alias{name.Text, r})
		}
	}
}

// checkAliasTargets reports aliases that lead to no row of any table, and to no Processor.
func (b *builder) checkAliasTargets() {
	if !slices.ContainsFunc(b.built.Tables, func(t *Table) bool { return t.HasAliases }) {
		return
	}
	aliases := b.Records.DerivedFrom("ProcessorAlias")
	if len(aliases) == 0 {
		return
	}
	targets := b.aliasTargets()
	aliasNamed := map[string]*tgparse.Record{}
	for _, r := range aliases {
		aliasNamed[td.Text(r, "Name")] = r
	}
	for _, r := range aliases {
		target := td.Text(r, "Alias")
		if targets[target] {
			continue
		}
		d := td.ErrorAt(r, diag.AliasTarget,
			"the target '%s' of alias '%s' is not the name of a row", target, td.Text(r, "Name"))
		if other := aliasNamed[target]; other != nil {
			d = d.WithNote(other.Span(), "'%s' is itself an alias, of '%s'", target, td.Text(other, "Alias"))
		} else if b.MaySearch() {
			d = report.Suggest(d, target, spell.Nearest(target, maps.Keys(targets)))
		}
		b.AddMissing(d)
	}
}

// aliasTargets returns the names that an alias may stand for, whether or not their tables are built.
func (b *builder) aliasTargets() map[string]bool {
	names := map[string]bool{}
	add := func(class, nameField string) {
		for _, r := range b.Records.DerivedFrom(class) {
			if name := td.NameOf(r, nameField); name.Text != "" {
				names[name.Text] = true
			}
		}
	}
	add("Processor", "")
	for _, d := range b.declared {
		if d.form.traits.has(processorConventions) && d.class != nil {
			add(d.class.Name(), d.options.Get("NameField").Text)
		}
	}
	return names
}
