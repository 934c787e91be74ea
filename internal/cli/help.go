package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// help describes the command that was named, or else the program.
func (l *commandLine) help(p Program) string {
	usage, about, words, title := "<command>", p.Description, l.tagged("cmd"), "Commands"
	if l.command != nil {
		usage, about, words, title = l.command.name, l.command.tag.Get("help"), l.tagged("arg"), "Arguments"
		for _, f := range append(l.tagged("required"), words...) {
			usage += " " + f.usage()
		}
	}
	flags := slices.DeleteFunc(l.flags(), func(f *field) bool { return f.has("hidden") })
	text := fmt.Sprintf("Usage: %s %s [flags]\n\n%s\n", p.Name, usage, wrap(about, 0)) + section(title, words) + section("Flags", flags)
	if l.command == nil {
		text += fmt.Sprintf("\nRun '%s help <command>' for more about a command.\n", p.Name)
	}
	return text
}

// usage returns the field as a command line would have it.
func (f *field) usage() string {
	text := f.String()
	switch {
	case f.has("cmd"):
		return f.name
	case f.has("arg") && f.isList():
		text += "..."
	case f.isFlag() && !f.isSwitch():
		text += "=" + cmp.Or(f.tag.Get("placeholder"), f.tag.Get("default"), strings.ToUpper(f.name))
	}
	if f.splits() {
		text += ",..."
	}
	if f.has("optional") {
		return "[" + text + "]"
	}
	return text
}

// section lists fields in one column, and their help in another.
func section(title string, fields []*field) string {
	if len(fields) == 0 {
		return ""
	}
	heads, width := make([]string, len(fields)), 0
	for i, f := range fields {
		switch heads[i] = f.usage(); {
		case f.has("short"):
			heads[i] = "-" + f.tag.Get("short") + ", " + heads[i]
		case f.isFlag():
			heads[i] = "    " + heads[i]
		}
		width = max(width, len(heads[i]))
	}
	text := "\n" + title + ":\n"
	for i, f := range fields {
		text += strings.TrimRight(fmt.Sprintf("  %-*s  %s", width, heads[i], wrap(f.tag.Get("help"), width+4)), " ") + "\n"
	}
	return text
}

// wrap breaks text, which begins at the column indent, into lines that fit a terminal.
func wrap(text string, indent int) string {
	const columns = 80
	var b strings.Builder
	at := indent
	for i, word := range strings.Fields(text) {
		if i > 0 && at+1+len(word) > columns {
			b.WriteString("\n" + strings.Repeat(" ", indent))
			at = indent
		} else if i > 0 {
			b.WriteByte(' ')
			at++
		}
		b.WriteString(word)
		at += len(word)
	}
	return b.String()
}
