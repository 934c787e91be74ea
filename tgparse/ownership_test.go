package tgparse_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/tblgo/tblgo/tgparse"
)

type ownership struct{ underRoot, library bool }

var (
	usersOwn = ownership{underRoot: true}
	vendored = ownership{underRoot: true, library: true}
	outside  = ownership{library: true}
)

// ownershipOfInclude loads a root file that has one include, and says whose that is.
func ownershipOfInclude(t *testing.T, root string, opts tgparse.Options) ownership {
	t.Helper()
	recs, err := tgparse.Load(t.Context(), root, opts)
	if err != nil {
		t.Fatal(err)
	}
	files := recs.Files()
	if files[0].Library || !files[0].UnderRoot {
		t.Error("the root file is not the user's own")
	}
	return ownership{files[1].UnderRoot, files[1].Library}
}

func writeFiles(t *testing.T, texts map[string]string) {
	t.Helper()
	for name, text := range texts {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPlaceDecidesWhoseFileItIs(t *testing.T) {
	for _, c := range []struct {
		include, file string
		dirs          []string
		want          ownership
	}{
		{"a.td", "top/p/a.td", nil, usersOwn},
		{"a.td", "top/p/a.td", []string{"top/p"}, usersOwn},
		{"sub/a.td", "top/p/sub/a.td", nil, usersOwn},
		{"p/sub/a.td", "top/p/sub/a.td", []string{"top"}, usersOwn},
		{"vendor2/a.td", "top/p/vendor2/a.td", []string{"top/p/vendor"}, usersOwn},
		{"x/a.td", "top/p/vendor/x/a.td", []string{"top/p/vendor"}, vendored},
		{"vendor/a.td", "top/p/vendor/a.td", []string{"top/p/vendor/"}, vendored},
		{"a.td", "top/a.td", nil, outside},
		{"../p2/a.td", "top/p2/a.td", nil, outside},
		{"a.td", "lib/a.td", []string{"lib"}, outside},
		{"tblgo/Tables.td", "unused.td", nil, outside},
	} {
		const root = "top/p/root.td"
		texts := map[string]string{root: `include "` + c.include + `"`, c.file: "// Part of the LLVM Project\n"}
		check := func(source string, opts tgparse.Options) {
			opts.IncludeDirs = c.dirs
			if got := ownershipOfInclude(t, root, opts); got != c.want {
				t.Errorf("%s with -I %v, from %s: got %+v, want %+v", c.file, c.dirs, source, got, c.want)
			}
		}

		dir := t.TempDir()
		t.Chdir(dir)
		if err := os.MkdirAll("top/p", 0o777); err != nil {
			t.Fatal(err)
		}
		files, overlay := fstest.MapFS{}, map[string]string{}
		for name, text := range texts {
			files[name] = &fstest.MapFile{Data: []byte(text)}
			overlay[filepath.Join(dir, name)] = text
		}
		check("FS", tgparse.Options{FS: files})
		check("Overlay", tgparse.Options{Overlay: overlay})
		check("ReadFile", tgparse.Options{ReadFile: func(name string) (string, error) {
			data, err := fs.ReadFile(files, filepath.ToSlash(name))
			return string(data), err
		}})
		writeFiles(t, texts)
		check("the disk", tgparse.Options{})
	}
}

func TestOwnershipFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{
		"p/root.td": `include "a.td"`, "p/through.td": `include "linked/a.td"`,
		"p/a.td": "", "p/vendor/a.td": "", "lib/a.td": "",
	})
	for link, target := range map[string]string{"alias": "p", "p/linked": "../lib", "p/self": ".", "third": "p/vendor"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	for _, c := range []struct {
		root, dir string
		want      ownership
	}{
		{"alias/root.td", "p", usersOwn},
		{"p/root.td", "alias", usersOwn},
		{"p/root.td", "p/self", usersOwn},
		{"p/through.td", "p", usersOwn},
		{"p/root.td", "p/linked", vendored},
		{"p/root.td", "third", vendored},
		{"alias/root.td", "lib", outside},
	} {
		if got := ownershipOfInclude(t, c.root, tgparse.Options{IncludeDirs: []string{c.dir}}); got != c.want {
			t.Errorf("%s with -I %s: got %+v, want %+v", c.root, c.dir, got, c.want)
		}
	}
}

func TestALibraryGetsNoWarningOfItsNumbersAndBits(t *testing.T) {
	const slips = "def X { int Mode = 0644; bits<8> Inst; let Inst{7-4} = 1; let Inst{4-1} = 0; }"
	fsys := fstest.MapFS{"p/root.td": {Data: []byte(`include "a.td"`)}, "p/lib/a.td": {Data: []byte(slips)}}
	for root, want := range map[string]int{"p/root.td": 0, "p/lib/a.td": 2} {
		recs, err := tgparse.Load(t.Context(), root, tgparse.Options{FS: fsys, IncludeDirs: []string{"p/lib"}})
		if err != nil || len(recs.Diagnostics()) != want {
			t.Errorf("%s: got %v, want %d warnings", root, recs.Diagnostics(), want)
		}
	}
}
