package tgparse_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tblgo/tblgo/tgparse"
)

// The files in testdata/rules hold one program to a line. Under each is what
// llvm-tblgen 22 made of it, and where we differ on purpose, our result and the reason:
//
//	def X{int a=010;}
//	  llvm: def X { int a = 10; }
//	  ours: ...
//	  why: ...
//
// UPDATE_GOLDEN=1 has TestLLVMRules rewrite the llvm lines. The others are written by hand.
type rule struct {
	line                     int
	program, llvm, ours, why string
}

const rejected = "rejected"

func readRules(t testing.TB) map[string][]rule {
	paths, _ := filepath.Glob("testdata/rules/*.txt")
	if len(paths) == 0 {
		t.Fatal("no rules")
	}
	files := map[string][]rule{}
	for _, path := range paths {
		var rules []rule
		for i, line := range strings.Split(strings.TrimSpace(readFile(t, path)), "\n") {
			switch key, text, _ := strings.Cut(line, ": "); key {
			case "  llvm":
				rules[len(rules)-1].llvm = text
			case "  ours":
				rules[len(rules)-1].ours = text
			case "  why":
				rules[len(rules)-1].why = text
			default:
				rules = append(rules, rule{line: i + 1, program: line})
			}
		}
		files[path] = rules
	}
	return files
}

func (r rule) isHeading() bool { return strings.HasPrefix(r.program, "//") }

// oneLine returns the defs of a text dump on one line.
func oneLine(dump string) string {
	_, defs, _ := strings.Cut(dump, "Defs -----------------")
	if defs = strings.Join(strings.Fields(defs), " "); defs == "" {
		return "no defs"
	}
	return defs
}

func ourResult(t *testing.T, program string) (string, error) {
	recs, err := loadText(t, program)
	if err != nil {
		return rejected, err
	}
	return oneLine(dumpOf(t, recs, tgparse.DumpOptions{})), nil
}

func llvmResult(t *testing.T, program string) string {
	cmd := exec.CommandContext(t.Context(), tblgen)
	cmd.Stdin, cmd.Env = strings.NewReader(program+"\n"), []string{"LLVM_DISABLE_SYMBOLIZATION=1"}
	dump, err := cmd.Output()
	if err != nil {
		return rejected
	}
	return oneLine(string(dump))
}

func TestRules(t *testing.T) {
	t.Parallel()
	for path, rules := range readRules(t) {
		for _, r := range rules {
			if r.isHeading() {
				continue
			}
			got, err := ourResult(t, r.program)
			want := r.llvm
			if r.ours != "" {
				if want = r.ours; r.ours == r.llvm || r.why == "" {
					t.Errorf("%s:%d: a deliberate difference must differ, and have a reason", path, r.line)
				}
			}
			if got != want || err != nil && strings.Contains(err.Error(), "tblgo has a bug") {
				t.Errorf("%s:%d: %s\n got: %s\nwant: %s\n%v", path, r.line, r.program, got, want, err)
			}
		}
	}
}

func TestLLVMRules(t *testing.T) {
	t.Parallel()
	needTblgen(t)
	for path, rules := range readRules(t) {
		var out strings.Builder
		for _, r := range rules {
			if fmt.Fprintln(&out, r.program); r.isHeading() {
				continue
			}
			got := llvmResult(t, r.program)
			if got != r.llvm && !updating() {
				t.Errorf("%s:%d: %s\nllvm-tblgen gives: %s\n    the file says: %s", path, r.line, r.program, got, r.llvm)
			}
			if fmt.Fprintf(&out, "  llvm: %s\n", got); r.ours != "" {
				fmt.Fprintf(&out, "  ours: %s\n  why: %s\n", r.ours, r.why)
			}
		}
		if updating() {
			writeFile(t, path, out.String())
		}
	}
}
