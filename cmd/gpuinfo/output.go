package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tblgo/tblgo/internal/cli"
)

// An output is where a command writes. Errors in writing show when it is flushed.
type output struct {
	*bufio.Writer
	stderr io.Writer
	json   bool
	noted  map[string]bool
}

// emit writes value as JSON if that was asked for, and otherwise calls printText.
func emit[T any](out *output, value T, printText func()) error {
	if !out.json {
		printText()
		return nil
	}
	return writeJSON(out, value)
}

func writeJSON[T any](out *output, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// note writes to standard error, after all that went to standard output before. It says nothing twice.
func (out *output) note(message string) {
	if out.noted[message] {
		return
	}
	out.noted[message] = true
	_ = out.Flush() // an error stays for the last flush
	fmt.Fprintln(out.stderr, "gpuinfo: note:", cli.PrintableLines(message))
}

// table writes rows with their columns aligned. An empty cell shows
// as a dash. (text/tabwriter takes as long as all the rest of a large listing.)
func (out *output) table(indent string, rows [][]string) {
	const gap = 2
	var widths []int
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, len("-"))
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var line []byte
	for _, row := range rows {
		line = append(line[:0], indent...)
		for i, cell := range row {
			cell = cmp.Or(cell, "-")
			line = append(line, cell...)
			if i < len(row)-1 {
				line = append(line, strings.Repeat(" ", widths[i]+gap-utf8.RuneCountInString(cell))...)
			}
		}
		line = append(line, '\n')
		_, _ = out.Write(line)
	}
}

// block writes a table under a title, after an empty line.
func (out *output) block(title string, rows [][]string) {
	fmt.Fprintf(out, "\n%s\n", title)
	out.table("  ", rows)
}

// text returns "" for what is absent.
func text[T fmt.Stringer](value *T) string {
	if value == nil {
		return ""
	}
	return (*value).String()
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

// nonZero is optional for a value whose zero means that it is absent.
func nonZero[T comparable](value T) *T {
	var zero T
	return optional(value, value != zero)
}

var itoa = strconv.Itoa
