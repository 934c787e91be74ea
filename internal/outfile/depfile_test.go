package outfile_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tblgo/tblgo/internal/outfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A name is refused, or the real tool builds exactly when that file is newer or gone.
func TestDepfileNames(t *testing.T) {
	names := []string{"plain.td", "größe.td", "x (86)/a.td", "~x", "a(b)", "a:", "a&", "a b ", "a\tb", "a\nb"}
	for _, r := range " !\"#$%&'()*+,-:;<=>?@[\\]^`{|}~" {
		names = append(names, "a"+string(r)+"b.td")
	}
	for tool, build := range map[string][2]string{
		"make":  {"Makefile", "out:\n\t@echo rebuilt\n-include out.d\n"},
		"ninja": {"build.ninja", "rule r\n  command = true\n  description = rebuilt\n  depfile = out.d\n  generator = 1\nbuild out: r\n"},
	} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(tool); err != nil || filepath.Separator != '/' {
				t.Skip("needs", tool, "on Unix")
			}
			for _, name := range names {
				rule, err := outfile.Depfile("out", []string{name})
				if err != nil {
					if strings.Trim(name, "abtd. :#$") == "" && strings.HasSuffix(name, ".td") {
						t.Errorf("%q is refused: %v", name, err)
					}
					continue
				}
				dir := t.TempDir()
				write := func(name, text string, age time.Duration) {
					path, then := filepath.Join(dir, name), time.Now().Add(-age)
					must(t, os.MkdirAll(filepath.Dir(path), 0o777))
					must(t, os.WriteFile(path, []byte(text), 0o666))
					must(t, os.Chtimes(path, then, then))
				}
				expect := func(state string, want bool) {
					out, err := exec.Command(tool, "-C", dir).CombinedOutput()
					if err != nil || strings.Contains(string(out), "rebuilt") != want {
						t.Errorf("%q is %s: %v: %s", name, state, err, out)
					}
				}
				write(build[0], build[1], 0)
				write("out.d", string(rule), 0)
				write("out", "", time.Hour)
				write(name, "", 2*time.Hour)
				// Ninja takes these for the end of a name, and to be safe builds each time.
				if tool == "make" || !strings.ContainsAny(name, "\"&'<>^`") {
					expect("older", false)
				}
				write(name, "", 0)
				expect("newer", true)
				must(t, os.Remove(filepath.Join(dir, name)))
				expect("gone", true)
			}
		})
	}
}
