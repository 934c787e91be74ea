package gen

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// exported spells s as a Go name with a capital first. Letters, digits and
// underscores stay, and + is "Plus". Anything else parts two words: the second
// gets a capital or, between digits, an underscore. The result may be empty or
// begin with something that has no capital.
func exported(s string) string {
	var b strings.Builder
	last, newWord := rune(0), true
	for _, r := range s {
		switch {
		case r == '+':
			b.WriteString("Plus")
			last, newWord = 's', true
		case r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r):
			newWord = true
		default:
			if newWord {
				if unicode.IsDigit(last) && unicode.IsDigit(r) {
					b.WriteByte('_')
				}
				r = unicode.ToUpper(r)
			}
			b.WriteRune(r)
			last, newWord = r, false
		}
	}
	return b.String()
}

// exportedOr is exported, with lead before a result that Go would not export.
func exportedOr(lead, s string) string {
	name := exported(s)
	if name == "" || token.IsExported(name) {
		return name
	}
	return lead + name
}

// beginWith returns name with lead before it, unless it is there already.
func beginWith(lead, name string) string {
	if name == "" || len(name) > len(lead) && strings.HasPrefix(name, lead) {
		return name
	}
	return lead + name
}

// prefixed returns name after prefix. No name stays no name.
func prefixed(prefix, name string) string {
	if name == "" {
		return ""
	}
	return prefix + name
}

func isExportedName(s string) bool { return token.IsIdentifier(s) && token.IsExported(s) }

// A goName is a name in the generated code, and what it stands for.
type goName struct {
	name   string
	what   string // "processor", "column", ...
	source string // what TableGen calls it; for a name that tblgo chose, that name
	owner  string // the table or enum that declares it
	span   diag.Span
	table  *Table // set if tblgo chose the name
}

func (n goName) describe() string {
	if n.table != nil {
		return "the " + n.what + " " + n.name + " of table '" + n.table.Name + "'"
	}
	return n.what + " '" + n.source + "'"
}

// A rename is a GoName record.
type rename struct {
	to     string
	record *tgparse.Record
	used   bool
}

// renameOf returns the GoName record for n, which calls it "Owner.name" or just "name".
func (b *builder) renameOf(n goName) *rename {
	if len(b.renames) == 0 {
		return nil
	}
	return cmp.Or(b.renames[n.owner+"."+n.source], b.renames[n.source])
}

// declare adds a name at package level, and returns it as GoName records leave it.
func (b *builder) declare(n goName) string {
	n.owner = b.building
	if r := b.renameOf(n); r != nil {
		n.name, r.used = r.to, true
	}
	if n.name == "" {
		b.report(withHint(diag.Errorf(n.span, "go-name", "%s has no letter or digit to make a Go name from", n.describe()),
			`name it with: def : GoName<"%s", "...">;`, n.source))
		return ""
	}
	b.names = append(b.names, n)
	return n.name
}

// checkRenames reports each GoName record that names nothing.
func (b *builder) checkRenames() {
	failed := len(b.errs) > 0 // what a rename is for may be lost with it
	for _, from := range slices.Sorted(maps.Keys(b.renames)) {
		r := b.renames[from]
		if r.used {
			continue
		}
		if near := nearest(from, b.names, func(n goName) string { return n.source }); near != "" || !failed {
			b.reportMissing(suggest(errorIn(r.record, "From", "unknown-name", "nothing that gets a Go name is called '%s'", from), from, near))
		}
	}
}

// checkClashes reports the names that the package would declare twice.
func (b *builder) checkClashes() {
	crowded := map[string]bool{} // the tables that lack a prefix, whose other clashes follow from that
	eachClash(b.names, func(first, second goName) {
		switch from := second.source; {
		case crowded[second.owner] && first.owner != second.owner:
		case first.table != nil && second.table != nil && first.table != second.table:
			crowded[second.owner] = true
			b.report(withHint(clash(first, second), `tables share a package with: def : TableOptions<%s> { let Prefix = "..."; }`, second.owner))
		default:
			if from == first.source {
				from = second.owner + "." + from
			}
			b.report(withHint(clash(first, second), `rename one with: def : GoName<"%s", "...">;`, from))
		}
	})
}

// eachClash calls found for each name that another has taken. The first of
// the two is one that tblgo chose, or else the earlier in the source.
func eachClash(names []goName, found func(first, second goName)) {
	taken := make(map[string]int, len(names))
	for i, second := range names {
		j, ok := taken[second.name]
		if !ok {
			taken[second.name] = i
			continue
		}
		first := names[j]
		if first.table == nil && (second.table != nil || first.span.Compare(second.span) > 0) {
			first, second = second, first
		}
		found(first, second)
	}
}

func clash(first, second goName) diag.Diagnostic {
	return diag.Errorf(second.span, "go-name-clash", "%s and %s are both %s in Go", second.describe(), first.describe(), second.name).
		WithNote(first.span, "%s is declared here", first.describe())
}

// nameColumns gives each column its Go name, which may not be among taken.
func (b *builder) nameColumns(t *Table, taken []goName) {
	for _, c := range t.Columns {
		if c.GoName = c.options.goName; c.GoName == "" {
			c.GoName = exportedOr("Column", c.Name)
		}
		taken = append(taken, goName{name: c.GoName, what: "column", source: c.Name, span: c.Field.Span()})
	}
	eachClash(taken, func(first, second goName) {
		option := `SearchableColumn<"` + t.Name + `"`
		if t.IsProcessorTable {
			option = "TableColumn<" + t.Name
		}
		b.report(withHint(clash(first, second), `rename it with: def : %s, "%s"> { let GoName = "..."; }`, option, second.source))
	})
}
