// Package tsv reads the tables of expected values that tests keep in testdata.
package tsv

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

// A Row is one line of a table.
type Row struct {
	Line  int
	t     testing.TB
	cells map[string]string
}

// Read returns the rows of a file whose first line names the columns. It fails
// the test unless there are count of them.
func Read(t testing.TB, path string, count int) []Row {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	if len(lines)-1 != count {
		t.Fatalf("%s has %d rows, want %d", path, len(lines)-1, count)
	}
	columns := strings.Split(lines[0], "\t")
	rows := make([]Row, count)
	for i, line := range lines[1:] {
		rows[i] = Row{i + 2, t, map[string]string{}}
		for j, cell := range strings.Split(line, "\t") {
			rows[i].cells[columns[j]] = cell
		}
	}
	return rows
}

// Cells returns the row's text by column.
func (r Row) Cells() map[string]string { return r.cells }

// Text returns a cell, with "" for a dash.
func (r Row) Text(column string) string {
	cell, ok := r.cells[column]
	if !ok {
		r.t.Fatalf("line %d has no column %q", r.Line, column)
	}
	if cell == "-" {
		return ""
	}
	return cell
}

// Ints returns the numbers in a cell, which commas separate.
func (r Row) Ints(column string) []int64 {
	var numbers []int64
	for word := range strings.FieldsFuncSeq(r.Text(column), func(c rune) bool { return c == ',' }) {
		n, err := strconv.ParseInt(word, 0, 64)
		if err != nil {
			r.t.Fatalf("line %d, column %s: %v", r.Line, column, err)
		}
		numbers = append(numbers, n)
	}
	return numbers
}

// Int returns the one number in a cell.
func (r Row) Int(column string) int { return int(r.Ints(column)[0]) }
