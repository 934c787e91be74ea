package cli_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/internal/cli"
)

type brew struct {
	Leaves  []string `short:"I" sep:"none"`
	AddIns  []string `aliases:"extras" placeholder:"NAME" help:"What else goes into the cup, once the leaves have been taken out of it again."`
	Hot     bool     `short:"w" xor:"heat"`
	Iced    bool     `xor:"heat" hidden:""`
	Large   bool     `short:"l"`
	Minutes int      `default:"3"`
	Cup     *string  `enum:"mug,glass" placeholder:"CUP"`
	Tea     string   `arg:"" help:"The kind."`
	For     []string `arg:"" optional:""`
}

func (b *brew) Validate() error {
	if b.Minutes > 10 {
		return errors.New("too bitter")
	}
	return nil
}

func (b *brew) String() string {
	return fmt.Sprint(b.Leaves, b.AddIns, b.Hot, b.Large, b.Minutes, b.Cup != nil, " ", b.Tea, b.For)
}

func run(line string) string {
	var grammar struct {
		JSON bool
		Brew brew `cmd:"" help:"Make tea."`
		Pour struct {
			Into string `required:""`
		} `cmd:""`
	}
	var out strings.Builder
	program := cli.Program{Name: "tea", Stdout: &out, Stderr: &out}
	command, err := cli.Parse[fmt.Stringer](program, &grammar, strings.Fields(line))
	if err == nil {
		return fmt.Sprint(grammar.JSON, command)
	}
	return fmt.Sprint(program.Status(err), " ", out.String())
}

func TestSpellings(t *testing.T) {
	const wrong = "2 tea: error: "
	for line, want := range map[string]string{
		"brew green": "false [] [] false false 3 false green[]",
		"--json brew -I a,b -Ic -I=d --leaves=e=f -Ig=h green": "true [a,b c d e=f g=h] [] false false 3 false green[]",
		"brew green a,b -json -wl c --minutes 010 --cup mug":   "true [] [] true true 10 true green[a,b c]",
		"brew -add-ins -milk,+honey --extras=ice -lIx -":       "false [x] [-milk +honey ice] false true 3 false -[]",
		"brew --hot=false -- --large -w":                       "false [] [] false false 3 false --large[-w]",

		"":                    wrong + "expected a command: brew, pour\n",
		"brw":                 wrong + `unknown command "brw"; did you mean "brew"?`,
		"brew":                wrong + "<tea> is missing\n",
		"pour":                wrong + "--into is missing\n",
		"pour --into a b":     wrong + `unexpected argument "b"`,
		"brew a --minuts=2":   wrong + `unknown flag --minuts=2; did you mean "--minutes"?`,
		"brew a -=":           wrong + "unknown flag -=\n",
		"brew a --cup":        wrong + "--cup needs a value\n",
		"brew a -I --large":   wrong + "--leaves needs a value\n",
		"brew a --cup -Ix":    wrong + "--cup needs a value\n",
		"brew a --cup=pot":    wrong + `--cup must be one of mug, glass; got "pot"`,
		"brew a --minutes=x":  wrong + `--minutes: got "x", want a decimal number`,
		"brew a --iced -w":    wrong + "--hot and --iced cannot be used together\n",
		"brew a --minutes 11": wrong + "too bitter\n",
		"version":             "0 tea ",
		"pour -h":             "0 Usage: tea pour --into=INTO [flags]\n",
		"help brew": `0 Usage: tea brew <tea> [<for>...] [flags]

Make tea.

Arguments:
  <tea>       The kind.
  [<for>...]

Flags:
  -h, --help              Show this help.
      --version           Show the version.
      --json
  -I, --leaves=LEAVES
      --add-ins=NAME,...  What else goes into the cup, once the leaves have been
                          taken out of it again.
  -w, --hot
  -l, --large
      --minutes=3
      --cup=CUP
`,
	} {
		if got := run(line); !strings.HasPrefix(got, want) {
			t.Errorf("tea %s\ngot  %s\nwant %s", line, got, want)
		}
	}
}
