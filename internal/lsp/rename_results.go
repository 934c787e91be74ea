package lsp

// The records and tables of a trial, held against those before the rename.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/tgparse"
)

// sameText reports whether after is before, with the new name for any of the old ones.
// NAME carries a def's name into other text, also in small letters, as in a default mnemonic, or in capitals.
func (t *trial) sameText(before, after string) bool {
	if before == after || strings.ReplaceAll(before, t.name, t.NewName) == after {
		return true
	}
	spellings := []func(string) string{strings.Clone}
	if t.kind == tgparse.DefSymbol {
		if slices.Equal(sortedWords(before, t.name, t.NewName), sortedWords(after, t.name, t.NewName)) &&
			strings.Contains(before, t.name) {
			return true // !instances lists defs in the order of their names
		}
		spellings = append(spellings, strings.ToLower, strings.ToUpper)
	}
	// Each old name becomes a choice of itself and the new. A name has no character that means more in a pattern.
	choices := map[string]string{}
	for _, spell := range spellings {
		choices[spell(t.name)] += "|" + spell(t.NewName)
	}
	var replacements []string
	for old, renamed := range choices {
		replacements = append(replacements, old, "(?:"+old+renamed+")")
	}
	pattern := strings.NewReplacer(replacements...).Replace(regexp.QuoteMeta(before))
	same, _ := regexp.MatchString("^"+pattern+"$", after)
	return same
}

// sortedWords returns the elements of a printed list, with one word replaced.
func sortedWords(text, old, replacement string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[], ", r) })
	for i, word := range words {
		if word == old {
			words[i] = replacement
		}
	}
	slices.Sort(words)
	return words
}

func changed(what, before, after string) error {
	const why = "through a name that is pasted together, worked out, or taken already"
	return fmt.Errorf("%s would change from %s to %s, "+why, what, clip(before), clip(after))
}

func (t *trial) sameRecords(before, after []*tgparse.Record) error {
	if len(before) != len(after) {
		return changed("the number of records", fmt.Sprint(len(before)), fmt.Sprint(len(after)))
	}
	// Reading every field of a large root takes longer than loading it.
	errs := make([]error, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for w := range errs {
		workers.Go(func() {
			for i := len(before) * w / len(errs); i < len(before)*(w+1)/len(errs) && errs[w] == nil; i++ {
				errs[w] = cmp.Or(t.ctx.Err(), t.server.guard(func() error { return t.sameRecord(before[i], after[i]) }))
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}

func (t *trial) sameRecord(before, after *tgparse.Record) error {
	old, now := before.Fields(), after.Fields()
	if !t.sameText(before.Name(), after.Name()) {
		return changed("the name of a record", before.Name(), after.Name())
	} else if len(old) != len(now) {
		return changed("the number of fields of "+before.Name(), fmt.Sprint(len(old)), fmt.Sprint(len(now)))
	}
	for i, f := range old {
		if a, b := f.Value.String(), now[i].Value.String(); !t.sameText(a, b) {
			return changed(before.Name()+"."+f.Name, a, b)
		}
	}
	return nil
}

// sameTables compares the tables, which find some fields by their names. It follows sameRecords, so the defs pair off.
func (t *trial) sameTables(before, after []*tgparse.Record) error {
	if len(t.before.model.Tables) != len(t.after.model.Tables) || len(t.before.model.Enums) != len(t.after.model.Enums) {
		return errors.New("a table would be lost")
	}
	counterpart := map[*tgparse.Record]*tgparse.Record{}
	for i, r := range before {
		counterpart[r] = after[i]
	}
	for i, table := range t.before.model.Tables {
		renamed, rows := t.after.model.Tables[i], map[*tgparse.Record]string{}
		if old, now := outlineOf(table), outlineOf(renamed); !t.sameText(old, now) {
			return changed("the table "+table.Name, old, now)
		}
		for _, row := range renamed.Rows { // whose order may go by names
			rows[row.Record] = rowText(renamed, row)
		}
		for _, row := range table.Rows {
			if old, now := rowText(table, row), rows[counterpart[row.Record]]; !t.sameText(old, now) {
				return changed("the row "+row.Record.Name()+" of "+table.Name, old, now)
			}
		}
	}
	for i, enum := range t.before.model.Enums {
		if err := sameNumbers(enum, t.after.model.Enums[i], counterpart); err != nil {
			return err
		}
	}
	return nil
}

// sameNumbers checks that each member of an enum keeps its number, which callers may have stored.
func sameNumbers(before, after *gen.Enum, counterpart map[*tgparse.Record]*tgparse.Record) error {
	numbers := map[*tgparse.Record]int64{}
	for _, m := range after.Members {
		numbers[m.Record] = m.Value
	}
	for _, m := range before.Members {
		if now := numbers[counterpart[m.Record]]; now != m.Value {
			return fmt.Errorf("%s would change from %d to %d in the enum %s; "+
				"without a ValueField, members are numbered in the order of their names", m.Name, m.Value, now, before.Name)
		}
	}
	return nil
}

// outlineOf returns a table's size, its columns, and the column that each of its features sets.
func outlineOf(table *gen.Table) string {
	parts := []string{fmt.Sprint(len(table.Rows), " rows")}
	for _, c := range table.Columns {
		parts = append(parts, c.Type.String()+" "+c.Name)
	}
	for _, f := range table.Features {
		if f.Column != nil {
			parts = append(parts, f.String()+" sets "+f.Column.Name)
		}
	}
	return strings.Join(parts, ", ")
}

func rowText(table *gen.Table, row *gen.Row) string {
	text := row.Name + fmt.Sprint(row.Features(), row.TuneFeatures())
	for i, cell := range row.Cells {
		text += " " + table.Columns[i].Name + "=" + cell.Value.String()
	}
	return text
}
