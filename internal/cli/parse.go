package cli

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/spell"
)

// Parse reads args into grammar, a pointer to a struct of subcommands and the flags that
// they share, and returns a pointer to the subcommand that args name. If that or one of its
// fields has a method Validate, it is called. The error is ErrAnswered or a UsageError.
//
// A flag has one dash or two, and its value after = or a space. A name of one letter
// may also be joined to its value or to other such names. Flags and arguments may be mixed, up to "--".
func Parse[Command any](p Program, grammar any, args []string) (command Command, err error) {
	var asked struct {
		Help    bool `short:"h" help:"Show this help."`
		Version bool `help:"Show the version."`
	}
	line := &commandLine{fields: slices.Concat(fieldsOf(reflect.ValueOf(&asked).Elem()), fieldsOf(reflect.ValueOf(grammar).Elem()))}
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		args = slices.Concat([]string{"--" + args[0]}, args[1:])
	}
	switch err = line.read(args); {
	case err != nil:
	case asked.Help:
		_, _ = io.WriteString(p.Stdout, line.help(p))
		return command, ErrAnswered
	case asked.Version:
		_, _ = io.WriteString(p.Stdout, p.version())
		return command, ErrAnswered
	default:
		err = line.finish()
	}
	if err != nil {
		return command, UsageError(err.Error())
	}
	return line.command.value.Addr().Interface().(Command), nil
}

// A commandLine is what has been read so far.
type commandLine struct {
	command *field
	fields  []*field // the program's, and then the command's
}

func (l *commandLine) tagged(tag string) []*field {
	return slices.DeleteFunc(slices.Clone(l.fields), func(f *field) bool { return !f.has(tag) })
}

func (l *commandLine) flags() []*field {
	return slices.DeleteFunc(slices.Clone(l.fields), func(f *field) bool { return !f.isFlag() })
}

func (l *commandLine) flag(name string) *field {
	for _, f := range l.flags() {
		if name != "" && (name == f.name || name == f.tag.Get("short") || slices.Contains(f.list("aliases"), name)) {
			return f
		}
	}
	return nil
}

func (l *commandLine) read(args []string) (err error) {
	flagsEnded := false
	for len(args) > 0 && err == nil {
		arg := args[0]
		switch args = args[1:]; {
		case flagsEnded || arg == "-" || !strings.HasPrefix(arg, "-"):
			err = l.readWord(arg)
		case arg == "--":
			flagsEnded = true
		default:
			args, err = l.readFlag(arg, args)
		}
	}
	return err
}

// readWord reads the name of the command, or one of its arguments.
func (l *commandLine) readWord(word string) error {
	if l.command == nil {
		commands := l.tagged("cmd")
		i := slices.IndexFunc(commands, func(c *field) bool { return c.name == word })
		if i < 0 {
			return fmt.Errorf("unknown command %q%s", word, hint("", word, commands))
		}
		l.command, l.fields = commands[i], append(l.fields, fieldsOf(commands[i].value)...)
		return nil
	}
	for _, f := range l.fields {
		if f.has("arg") && (!f.given || f.isList()) {
			f.given = true
			return f.set(word)
		}
	}
	return fmt.Errorf("unexpected argument %q", word)
}

func splitFlag(arg string) (name, value string, hasValue bool) {
	return strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
}

// readFlag reads arg and perhaps its value, and returns the arguments that are left.
func (l *commandLine) readFlag(arg string, rest []string) ([]string, error) {
	name, value, hasValue := splitFlag(arg)
	f := l.flag(name)
	if short := l.flag(arg[1:2]); f == nil && short != nil {
		if f, value, hasValue = short, arg[2:], !short.isSwitch(); !hasValue {
			rest = slices.Concat([]string{"-" + value}, rest)
		}
	}
	switch {
	case f == nil:
		return nil, fmt.Errorf("unknown flag %s%s", arg, hint("--", name, l.flags()))
	case hasValue:
	case f.isSwitch():
		value = "true"
	case len(rest) == 0 || l.looksLikeFlag(rest[0]):
		return nil, fmt.Errorf("%s needs a value", f)
	default:
		value, rest = rest[0], rest[1:]
	}
	f.given = true
	return rest, f.set(value)
}

// looksLikeFlag tells a flag from a value that begins with a dash, as in -mattr -cumode.
func (l *commandLine) looksLikeFlag(arg string) bool {
	if len(arg) < 2 || arg[0] != '-' {
		return false
	}
	name, _, _ := splitFlag(arg)
	return arg[1] == '-' || l.flag(name) != nil || arg[1:2] != "h" && l.flag(arg[1:2]) != nil
}

// finish sets the defaults, and checks the line as a whole.
func (l *commandLine) finish() error {
	if l.command == nil {
		return errors.New("expected a command: " + strings.Join(names(l.tagged("cmd")), ", "))
	}
	groups := map[string]*field{}
	for _, f := range l.fields {
		var err error
		switch {
		case f.given:
			for _, group := range f.list("xor") {
				if other := groups[group]; other != nil {
					return fmt.Errorf("%s and %s cannot be used together", other, f)
				}
				groups[group] = f
			}
			if err := validate(f.value); err != nil {
				return fmt.Errorf("%s: %w", f, err)
			}
		case f.has("default"):
			err = f.set(f.tag.Get("default"))
		case f.has("required") || f.has("arg") && !f.has("optional"):
			err = fmt.Errorf("%s is missing", f)
		}
		if err != nil {
			return err
		}
	}
	return validate(l.command.value)
}

// hint returns the end of a message that offers the field whose name is nearest, after a prefix.
func hint(prefix, name string, fields []*field) string {
	if near := spell.Nearest(name, slices.Values(names(fields))); near != "" {
		return fmt.Sprintf("; did you mean %q?", prefix+near)
	}
	return ""
}

func names(fields []*field) []string {
	list := make([]string, len(fields))
	for i, f := range fields {
		list[i] = f.name
	}
	return list
}
