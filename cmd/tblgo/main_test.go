package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"tblgo": main})
}

// TestScripts runs testdata/script. Scripts have these commands besides testscript's:
//
//	status N PROGRAM ARG...   run a program, which must exit with N
//	backdate FILE...          set the time of files far back
//	untouched FILE            check that it still has that time
//	fromdoc PAGE INFO FILE    join the blocks of docs/PAGE that begin with ```INFO
func TestScripts(t *testing.T) {
	t.Parallel()
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_GOLDEN") == "1",
		Setup: func(e *testscript.Env) error {
			build, modules, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
			e.Setenv("GOCACHE", build)
			e.Setenv("GOMODCACHE", modules)
			e.Setenv("GOPROXY", "off")
			e.Setenv("REPOSITORY", repository)
			// Without -trimpath, the packages that were compiled for this test serve the scripts too.
			e.Setenv("GOFLAGS", "-buildvcs=false -ldflags=-s")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got, err := 0, ts.Exec(args[1], args[2:]...)
				if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
					got, err = exit.ExitCode(), nil
				}
				ts.Check(err)
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("got exit status %d, want %s", got, args[0])
				}
			},
			"backdate": func(ts *testscript.TestScript, _ bool, args []string) {
				for _, name := range args {
					ts.Check(os.Chtimes(ts.MkAbs(name), longAgo, longAgo))
				}
			},
			"fromdoc": func(ts *testscript.TestScript, _ bool, args []string) {
				page := ts.ReadFile(filepath.Join(repository, "docs", args[0]))
				var text []byte
				for _, rest := range strings.Split(page, "```"+args[1]+"\n")[1:] {
					block, _, _ := strings.Cut(rest, "```")
					text = append(text, block...)
				}
				if text == nil {
					ts.Fatalf("there is no such block")
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[2]), text, 0o666))
			},
			"untouched": func(ts *testscript.TestScript, _ bool, args []string) {
				info, err := os.Stat(ts.MkAbs(args[0]))
				ts.Check(err)
				if !info.ModTime().Equal(longAgo) {
					ts.Fatalf("%s was written", args[0])
				}
			},
		},
	})
}

var longAgo = time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)

func TestColor(t *testing.T) {
	device, err := os.Open(os.DevNull) // a character device, as a terminal is
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	for _, c := range []struct {
		noColor, term string
		want          bool
	}{{"", "xterm", true}, {"1", "xterm", false}, {"", "dumb", false}} {
		t.Setenv("NO_COLOR", c.noColor)
		t.Setenv("TERM", c.term)
		if got := wantsColor(device); got != c.want {
			t.Errorf("NO_COLOR=%q TERM=%q: got %v, want %v", c.noColor, c.term, got, c.want)
		}
	}
}
