package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tblgo/tblgo/targetparser"
)

const samples = "../../targetparser/codeobject/testdata"

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gpuinfo": main}) }

func TestScripts(t *testing.T) {
	dir, err := filepath.Abs(samples)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE_GOLDEN") == "1",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SAMPLES", dir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"zip": writeZip,
			// fails STATUS ARGS... runs gpuinfo and wants that exit status.
			"fails": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec("gpuinfo", args[1:]...)
				if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("got %v", err)
				}
			},
		},
	})
}

// writeZip is the command "zip ARCHIVE FILE...".
func writeZip(ts *testscript.TestScript, _ bool, args []string) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, path := range args[1:] {
		member, err := archive.Create(filepath.Base(path))
		ts.Check(err)
		_, err = io.WriteString(member, ts.ReadFile(path))
		ts.Check(err)
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data.Bytes(), 0o644))
}

func TestShowEveryProcessor(t *testing.T) {
	for k := range targetparser.Kinds() {
		var out bytes.Buffer
		if status := run([]string{"show", k.String()}, &out, &out); status != 0 || !strings.HasPrefix(out.String(), k.String()+" (") {
			t.Errorf("%s: exit status %d:\n%s", k, status, &out)
		}
	}
}

func TestNamesFromAFileStayText(t *testing.T) {
	data, err := os.ReadFile(samples + "/v6-gfx942.hsaco")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "object")
	if err := os.WriteFile(path, bytes.ReplaceAll(data, []byte("reverse"), []byte("\x1b[2J\n\t\xff")), 0o644); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	run([]string{"inspect", "--min-waves=8", path}, &out, &out)
	if strings.Count(out.String(), `"\x1b[2J\n\t\xff"`) != 2 || strings.Contains(out.String(), "\x1b") {
		t.Errorf("got %q, want the name quoted in the table and in the error", &out)
	}
}

func TestLargeListings(t *testing.T) {
	args := []string{"inspect"}
	for range mostListed/9 + 1 {
		args = append(args, samples+"/plain.hipfb")
	}
	// Three targets, with a heading and a line of titles each.
	for flag, want := range map[string]int{"--names=short": 1 + 3 + 2, "--top=2": 3*(2+2+1) + 1, "--all": (len(args)-1)*9 + 3*(2+1) + 1} {
		var out bytes.Buffer
		if status := run(append(args, flag), &out, &out); status != 0 || strings.Count(out.String(), "\n") != want {
			t.Errorf("%s: exit status %d, want %d lines:\n%.2000s", flag, status, want, &out)
		}
	}
}

// The list is written piece by piece, and must be whole however it ends.
func TestStreamedJSON(t *testing.T) {
	for files, want := range map[string]int{"kernels.hip": 0, "cayman.o": 1, "plain.hipfb kernels.hip v4-gfx906.hsaco": 4} {
		args := []string{"inspect", "--json"}
		for file := range strings.FieldsSeq(files) {
			args = append(args, samples+"/"+file)
		}
		var out bytes.Buffer
		run(args, &out, io.Discard)
		var objects []struct{ Kernels []struct{ Name string } }
		if err := json.Unmarshal(out.Bytes(), &objects); err != nil || len(objects) != want || want > 1 && objects[3].Kernels[1].Name != "reverse" {
			t.Errorf("%s: %v:\n%s", files, err, &out)
		}
	}
}
