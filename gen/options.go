package gen

import (
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/spell"
)

// columnOptions is what TableColumn and SearchableColumn records say about a
// column. Several records may each set some of the options.
type columnOptions struct {
	generic, combine, lookup string
	goName, goType           string
	imports                  []goImport
	setBy                    map[string]*tgparse.Record
}

// readOptions sorts the option records by the table that they are for.
func (b *builder) readOptions(declared []*declaration) {
	byRecord := map[*tgparse.Record]*declaration{}
	for _, d := range declared {
		byRecord[d.record] = d
		if d.isSearchable() {
			b.tablesOfType[d.typeName()] = append(b.tablesOfType[d.typeName()], d)
		}
	}
	tableOf := func(r *tgparse.Record) *tgparse.Record {
		table, ok := r.Value("Table").Record()
		if !ok {
			b.reportMissing(errorAt(r, "bad-option", "this def does not set Table"))
		}
		return table
	}
	for _, r := range b.recs.DerivedFrom("SearchIndex") {
		if table := tableOf(r); table != nil {
			b.indexes[table] = append(b.indexes[table], r)
		}
	}
	for _, r := range b.recs.DerivedFrom("TableColumn") {
		if table := tableOf(r); table != nil {
			b.columnRecords[byRecord[table]] = append(b.columnRecords[byRecord[table]], r)
		}
	}
	searchable := slices.DeleteFunc(slices.Clone(declared), func(d *declaration) bool { return !d.isSearchable() })
	for _, r := range b.recs.DerivedFrom("SearchableColumn") {
		name := text(r, "Table")
		if i := slices.IndexFunc(searchable, func(d *declaration) bool { return d.answersTo(name) }); i >= 0 {
			b.columnRecords[searchable[i]] = append(b.columnRecords[searchable[i]], r)
		} else {
			near := nearest(name, searchable, func(d *declaration) string { return d.name })
			b.reportMissing(suggest(errorIn(r, "Table", "unknown-table", "no searchable table is named '%s'", name), name, near))
		}
	}
	prefixedBy := map[*tgparse.Record]*tgparse.Record{}
	for _, r := range b.recs.DerivedFrom("TableOptions") {
		table, prefix := tableOf(r), text(r, "Prefix")
		if prefix != "" && b.isFirst(r, prefixedBy[table], "Prefix") && b.isGoName(r, "Prefix") {
			b.prefixes[table], prefixedBy[table] = prefix, r
		}
	}
	for _, r := range b.recs.DerivedFrom("GoName") {
		from, ok := r.Value("From").Text()
		if earlier := b.renames[from]; earlier != nil {
			b.isFirst(r, earlier.record, "To")
		} else if ok && b.isGoName(r, "To") {
			b.renames[from] = &rename{to: text(r, "To"), record: r}
		}
	}
}

// isFirst reports whether r is free to set an option that earlier, if not nil, has set.
func (b *builder) isFirst(r, earlier *tgparse.Record, option string) bool {
	if earlier != nil {
		b.report(errorIn(r, option, "repeated-option", "this option is given twice").
			WithNote(setAt(earlier, option), "it is first given here"))
	}
	return earlier == nil
}

func (b *builder) isGoName(r *tgparse.Record, option string) bool {
	name, known := r.Value(option).Text()
	if known && !isExportedName(name) {
		b.report(errorIn(r, option, "go-name", "%q is not an exported Go name", name))
	}
	return isExportedName(name)
}

func (b *builder) isOneOf(r *tgparse.Record, option string, choices ...string) bool {
	got := text(r, option)
	if slices.Contains(choices, got) {
		return true
	}
	quoted := make([]string, len(choices))
	for i, c := range choices {
		quoted[i] = strconv.Quote(c)
	}
	d := errorIn(r, option, "bad-option", "%s is %q, want %s", option, got, strings.Replace(series(quoted), " and ", " or ", 1))
	b.report(suggest(d, got, spell.Nearest(got, slices.Values(choices))))
	return false
}

// applyColumnOptions reads the option records of a table whose columns have their types.
func (b *builder) applyColumnOptions(t *Table, d *declaration) {
	for _, r := range b.columnRecords[d] {
		c := b.column(t, text(r, "Column"), setAt(r, "Column"))
		if c == nil {
			continue
		}
		o := &c.options
		if o.setBy == nil {
			o.setBy = map[string]*tgparse.Record{}
		}
		set := func(option string, into *string, valid func() bool) {
			if value := text(r, option); value != "" && b.isFirst(r, o.setBy[option], option) && valid() {
				*into, o.setBy[option] = value, r
			}
		}
		set("GoName", &o.goName, func() bool { return b.isGoName(r, "GoName") })
		set("GoType", &o.goType, func() bool { return b.isGoType(r, c) })
		set("Combine", &o.combine, func() bool { return b.isOneOf(r, "Combine", "max") && b.isOrdered(r, "Combine", c) })
		set("Lookup", &o.lookup, func() bool { return b.isOneOf(r, "Lookup", "unique", "many") })
		set("Generic", &o.generic, func() bool {
			return b.isOneOf(r, "Generic", "equal", "at most", "at least") && (text(r, "Generic") == "equal" || b.isOrdered(r, "Generic", c))
		})
		o.imports = append(o.imports, b.goImports(r)...)
	}
	for _, c := range t.Columns {
		if c.options.goType != "" {
			c.Type = Type{Kind: Expr, goType: c.options.goType, declared: c.Type.declared}
		}
	}
}

// column returns the column that is named at a place, or reports there that t has none.
func (b *builder) column(t *Table, name string, at diag.Span) *Column {
	c := t.Column(name)
	if c == nil {
		near := nearest(name, t.Columns, func(c *Column) string { return c.Name })
		b.reportMissing(suggest(diag.Errorf(at, "unknown-column", "table '%s' has no column '%s'", t.Name, name), name, near))
	}
	return c
}

func (b *builder) isOrdered(r *tgparse.Record, option string, c *Column) bool {
	ordered := c.Type.Kind == Bool || c.Type.Kind == Int || c.Type.Kind == Uint
	if !ordered {
		b.report(errorIn(r, option, "bad-option", "%q needs a column of numbers, but '%s' is %s", text(r, option), c.Name, c.Type.declared).
			WithNote(c.Field.Span(), "the column is declared here"))
	}
	return ordered
}

func (b *builder) isGoType(r *tgparse.Record, c *Column) bool {
	if c.Type.Kind != String {
		b.report(errorIn(r, "GoType", "bad-option", "GoType needs a column of strings or code, but '%s' is %s", c.Name, c.Type.declared).
			WithNote(c.Field.Span(), "the column is declared here"))
		return false
	}
	goType := text(r, "GoType")
	_, alone := parser.ParseExpr(goType)
	_, asType := parser.ParseExpr("func(_ " + goType + ") {}")
	if alone != nil || asType != nil {
		b.report(errorIn(r, "GoType", "bad-option", "%q is not a Go type", goType))
	}
	return alone == nil && asType == nil
}

// A goImport is an entry of GoImports. Its name may be empty.
type goImport struct{ name, path string }

func (b *builder) goImports(r *tgparse.Record) []goImport {
	var imports []goImport
	for _, entry := range texts(r.Value("GoImports")) {
		name, path, named := strings.Cut(entry, " ")
		if !named {
			name, path = "", entry
		}
		switch {
		case text(r, "GoType") == "":
			b.report(errorIn(r, "GoImports", "bad-option", "GoImports needs a GoType in the same def"))
		case module.CheckImportPath(path) != nil || named && !token.IsIdentifier(name):
			b.report(errorIn(r, "GoImports", "bad-option", `%q is not an import, want "path" or "name path"`, entry))
		default:
			imports = append(imports, goImport{name, path})
		}
	}
	return imports
}
