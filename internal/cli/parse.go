package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/spell"
)

// A Command is a subcommand. If it has a method "Validate() error", that is called once its
// fields are set, and an error is a mistake of the command line.
type Command interface {
	// Declare returns the command's name, flags and arguments, which are read into its fields. It sets no Action.
	Declare() *urfave.Command
}

// Parse reads args, and returns the command that they name. The error is ErrAnswered or a UsageError.
func Parse[C Command](p Program, commands []C, args []string) (chosen C, err error) {
	outcome := ErrAnswered // unless the line gets as far as a command
	root := p.declare()
	for _, command := range commands {
		declared := command.Declare()
		declared.HideHelpCommand = true // an argument may be a file called help
		declared.Action = func(_ context.Context, line *urfave.Command) error {
			chosen, outcome = command, nil
			return validate(command, line.Args())
		}
		root.Commands = append(root.Commands, declared)
	}
	if err := root.Run(context.Background(), slices.Concat([]string{p.Name}, args)); err != nil {
		return chosen, UsageError(err.Error())
	}
	return chosen, outcome
}

func validate(command Command, leftOver urfave.Args) error {
	if leftOver.Present() {
		return fmt.Errorf("unexpected argument %q", leftOver.First())
	}
	if checked, ok := command.(interface{ Validate() error }); ok {
		return checked.Validate()
	}
	return nil
}

// declare returns the part of the command line that comes before the command.
func (p Program) declare() *urfave.Command {
	printVersion := func(context.Context, *urfave.Command) error {
		_, err := io.WriteString(p.Stdout, p.version())
		return err
	}
	version := &urfave.BoolFlag{Name: "version", Usage: "Show the version.", Local: true, HideDefault: true}
	return &urfave.Command{
		Name:      p.Name,
		Usage:     p.Description,
		UsageText: p.Name + " COMMAND [options]",
		Flags:     append([]urfave.Flag{version}, p.Flags...),
		Commands:  []*urfave.Command{{Name: "version", Hidden: true, Action: printVersion}},
		Writer:    p.Stdout,
		ErrWriter: p.Stderr,

		ConfigureShellCompletionCommand: func(completion *urfave.Command) {
			completion.Hidden = false
			completion.Usage = "Print the completion script for bash, zsh, fish or pwsh."
			completion.Action = refuseCommand
		},
		Action: func(ctx context.Context, line *urfave.Command) error {
			if version.IsSet() {
				return printVersion(ctx, line)
			}
			return refuseCommand(ctx, line)
		},
		OnUsageError:   suggestFlag,
		ExitErrHandler: func(context.Context, *urfave.Command, error) {}, // the default ends the process
	}
}

// refuseCommand is the action for a line that names none of the subcommands.
func refuseCommand(_ context.Context, line *urfave.Command) error {
	var names []string
	for _, command := range line.VisibleCommands() {
		names = append(names, command.Name)
	}
	if !line.Args().Present() {
		return errors.New("expected a command: " + strings.Join(names, ", "))
	}
	name := line.Args().First()
	return fmt.Errorf("unknown command %q%s", name, hint("", name, names))
}

// suggestFlag adds the nearest name to the error for an unknown flag, which urfave/cli gives only as text.
func suggestFlag(_ context.Context, line *urfave.Command, err error, _ bool) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return err
	}
	var names []string
	for _, flag := range slices.Concat(line.VisibleFlags(), line.VisiblePersistentFlags()) {
		names = append(names, flag.Names()[0])
	}
	return fmt.Errorf("unknown flag %q%s", name, hint("--", name, names))
}

// hint returns the end of a message that offers the nearest of the names, after a prefix.
func hint(prefix, name string, names []string) string {
	near := spell.Nearest(name, slices.Values(names))
	if near == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", prefix+near)
}
