package cli_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/internal/cli"
)

type brew struct {
	leaves, addIns, guests []string
	hot                    bool
	minutes                int
	cup, into              string
}

func (b *brew) Declare() *urfave.Command {
	b.cup = "mug"
	return &urfave.Command{
		Name:      "brew",
		Arguments: []urfave.Argument{cli.Arguments(&b.guests, "GUEST")},
		Flags: []urfave.Flag{
			cli.Words(&b.leaves, "leaves,I", ""),
			cli.List(&b.addIns, "add-ins", ""),
			cli.Switch(&b.hot, "hot", ""),
			cli.Count(&b.minutes, "minutes", ""),
			cli.Choice(&b.cup, "cup", "", "mug", "glass"),
			cli.Word(&b.into, "into,o", ""),
		},
	}
}

func (b *brew) Validate() error {
	if b.minutes > 10 {
		return errors.New("too bitter")
	}
	return nil
}

func run(line string) string {
	var out strings.Builder
	var json bool
	program := cli.Program{Name: "tea", Flags: []urfave.Flag{cli.Switch(&json, "json", "")}, Stdout: &out, Stderr: &out}
	command, err := cli.Parse(program, []*brew{{}}, strings.Fields(line))
	if err == nil {
		return fmt.Sprint(json, *command)
	}
	return fmt.Sprint(program.Status(err), " ", out.String())
}

func TestSpellings(t *testing.T) {
	const wrong = "2 tea: error: "
	for line, want := range map[string]string{
		"brew help": "false {[] [] [help] false 0 mug }",
		"--json brew -I a,b -I=d --leaves=e=f ann":     "true {[a,b d e=f] [] [ann] false 0 mug }",
		"brew a,b -json -hot c --minutes 010 -o -":     "true {[] [] [a,b c] true 10 mug -}",
		"brew -add-ins -milk,+honey --add-ins=ice -":   "false {[] [-milk +honey ice] [-] false 0 mug }",
		"brew --hot=false --cup glass -- --minutes -o": "false {[] [] [--minutes -o] false 0 glass }",

		"":                    wrong + "expected a command: brew, completion\n",
		"brw":                 wrong + `unknown command "brw"; did you mean "brew"?`,
		"help brw":            wrong,
		"completion":          wrong + "expected a command: bash, zsh, fish, pwsh\n",
		"brew":                wrong + "GUEST is missing\n",
		"brew a --minuts=2":   wrong + `unknown flag "minuts"; did you mean "--minutes"?`,
		"brew a -outfile=b":   wrong + `unknown flag "outfile"`,
		"brew a --cup":        wrong + "flag needs an argument: --cup\n",
		"brew a -o=":          wrong + `invalid value "" for flag -o: it needs a value`,
		"brew a -I --hot":     wrong + `invalid value "--hot" for flag -I: it needs a value`,
		"brew a --cup=pot":    wrong + `invalid value "pot" for flag -cup: want one of mug, glass`,
		"brew a --minutes=-1": wrong + `invalid value "-1" for flag -minutes: want 0 or more`,
		"brew a --minutes 11": wrong + "too bitter\n",

		"version":   "0 tea ",
		"--version": "0 tea ",
		"brew -h":   "0 NAME:\n   tea brew",
		"help brew": "0 NAME:\n   tea brew",

		"completion bash":                         "0 # This is a shell completion script",
		"--generate-shell-completion":             "0 brew\n",
		"brew a --mi --generate-shell-completion": "0 --minutes\n",
	} {
		if got := run(line); !strings.HasPrefix(got, want) {
			t.Errorf("tea %s\ngot  %s\nwant %s", line, got, want)
		}
	}
}
