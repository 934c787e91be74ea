// Package cli reads the command lines of tblgo and gpuinfo, so that both have
// the same help, version, spellings of flags and exit statuses.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// The exit statuses.
const (
	ExitOK    = 0
	ExitInput = 1 // the input is wrong, or the output stale
	ExitUsage = 2 // the command line is wrong
)

// A UsageError ends a program with ExitUsage.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// ErrReported ends a program with ExitInput, after it has said why by itself.
var ErrReported = errors.New("already reported")

// ErrAnswered ends a program with ExitOK: it was asked for its help or version, and has printed that.
var ErrAnswered = errors.New("already answered")

// A Program is a command that has subcommands.
type Program struct {
	Name, Description string
	Stdout, Stderr    io.Writer
	// Respell, if not nil, turns the program's own spellings of arguments into kong's.
	Respell func(args []string, app *kong.Application) []string
}

// Parse reads args into grammar, a pointer to a struct with kong's tags.
// The error is ErrAnswered or a UsageError.
func (p Program) Parse(grammar any, args []string) (*kong.Context, error) {
	args = wordsAsFlags(args)
	answered := false
	parser := kong.Must(grammar,
		kong.Name(p.Name),
		kong.Description(p.Description),
		kong.Writers(p.Stdout, p.Stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { answered = true }),
		kong.Embed(&commonFlags{}),
		kong.IgnoreFields(otherCommands(reflect.TypeOf(grammar).Elem(), args)...),
	)
	if p.Respell != nil {
		args = p.Respell(args, parser.Model)
	}
	command, err := parser.Parse(splitShortValues(args, parser.Model))
	switch {
	case answered:
		return nil, ErrAnswered
	case err != nil:
		return nil, UsageError(err.Error())
	}
	return command, nil
}

// Status reports the error that a run ended with, if any, and returns the exit status.
func (p Program) Status(err error) int {
	switch {
	case err == nil, errors.Is(err, ErrAnswered):
		return ExitOK
	case errors.Is(err, ErrReported):
		return ExitInput
	}
	fmt.Fprintf(p.Stderr, "%s: error: %s\n", p.Name, PrintableLines(err.Error()))
	if !errors.As(err, new(UsageError)) {
		return ExitInput
	}
	fmt.Fprintf(p.Stderr, "Run '%s --help' for usage.\n", p.Name)
	return ExitUsage
}

// PrintableLines escapes whatever in text a terminal would act on, apart from its line ends.
func PrintableLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		content := line
		if rest, ok := strings.CutSuffix(line, "\n"); ok {
			content = strings.TrimSuffix(rest, "\r")
		}
		b.WriteString(diag.Printable(content))
		b.WriteString(line[len(content):])
	}
	return b.String()
}

// wordsAsFlags turns "help COMMAND" and "version" into the flags that mean the same.
func wordsAsFlags(args []string) []string {
	if len(args) == 0 {
		return args
	}
	switch word := strings.TrimPrefix(args[0], "-"); word {
	case "help", "version":
		return slices.Concat(args[1:], []string{"--" + word})
	}
	return args
}

// otherCommands returns a pattern for the subcommands that args, which begin with
// one, do not name. Building them all would take longer than checking a small file.
func otherCommands(grammar reflect.Type, args []string) []string {
	var others []string
	named := false
	for field := range grammar.Fields() {
		switch _, isCommand := field.Tag.Lookup("cmd"); {
		case !isCommand:
		case len(args) > 0 && args[0] == strings.ToLower(field.Name):
			named = true
		default:
			others = append(others, field.Name)
		}
	}
	if !named {
		return nil
	}
	return []string{"^" + grammar.Name() + `\.(?:` + strings.Join(others, "|") + ")$"}
}

// splitShortValues respells -o=x as --output=x. To kong, its value would be "=x".
func splitShortValues(args []string, app *kong.Application) []string {
	args = slices.Clone(args)
	for _, command := range append([]*kong.Node{app.Node}, app.Children...) {
		for _, flag := range command.Flags {
			for i := 0; flag.Short != 0 && i < len(args) && args[i] != "--"; i++ {
				if value, ok := strings.CutPrefix(args[i], "-"+string(flag.Short)+"="); ok {
					args[i] = "--" + flag.Name + "=" + value
				}
			}
		}
	}
	return args
}

type commonFlags struct {
	Version versionFlag `help:"Show the version."`
}

type versionFlag bool

// BeforeReset is called by kong if the flag is given.
func (versionFlag) BeforeReset(parser *kong.Kong) error {
	version := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	fmt.Fprintf(parser.Stdout, "%s %s %s %s/%s\n", parser.Model.Name, cmp.Or(version, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	parser.Exit(ExitOK)
	return nil
}
