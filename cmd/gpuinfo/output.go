package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"
)

// An output is where a command writes. Errors in writing show when it is flushed.
type output struct {
	*bufio.Writer
	stderr io.Writer
	json   bool
}

// emit writes value as JSON if that was asked for, and otherwise calls text.
func emit[T any](out *output, value T, text func()) error {
	if !out.json {
		text()
		return nil
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func (out *output) note(text string) { fmt.Fprintln(out.stderr, "gpuinfo: note:", text) }

// table writes rows with their columns aligned. An empty cell shows as a dash.
func (out *output) table(indent string, rows [][]string) {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			if cell == "" {
				row[i] = "-"
			}
		}
		fmt.Fprintln(w, indent+strings.Join(row, "\t"))
	}
	w.Flush()
}

// block writes a table under a title, after an empty line.
func (out *output) block(title string, rows [][]string) {
	fmt.Fprintf(out, "\n%s\n", title)
	out.table("  ", rows)
}

// printable quotes a name from a file if a terminal would act on it.
func printable(name string) string {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

func join[T any](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, ", ")
}

// optional returns a pointer to the value if it is there, so that JSON has null if not.
func optional[T any](value T, present bool) *T {
	if !present {
		return nil
	}
	return &value
}

var itoa = strconv.Itoa
