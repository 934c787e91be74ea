package main

import (
	"slices"

	urfave "github.com/urfave/cli/v3"

	"github.com/tblgo/tblgo/gen"
	"github.com/tblgo/tblgo/internal/cli"
	"github.com/tblgo/tblgo/tgparse"
	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// inputFlags are the flags of every command that evaluates a file.
type inputFlags struct {
	Include []string
	Define  []string

	readFile func(path string) (string, error) // if not nil, stands in for the disk
}

// tableFlags are the flags of every command that reads a file's tables.
type tableFlags struct {
	inputFlags
	Table []string
}

func (f *inputFlags) flags() []urfave.Flag {
	return []urfave.Flag{
		cli.Words(&f.Include, "include,I", "Look for included files in `DIR` first."),
		defineFlag(&f.Define, "define,D", "Define `NAME` for #ifdef."),
	}
}

func (f *tableFlags) flags() []urfave.Flag {
	return append(f.inputFlags.flags(),
		cli.List(&f.Table, "table", "Use just these `NAMES` of tables, enums and structs, with commas between them."))
}

// defineFlag returns a flag that defines names for #ifdef. A bad name is a mistake of the command line.
func defineFlag(defined *[]string, names, help string) urfave.Flag {
	return cli.Func(func(name string) error {
		*defined = append(*defined, name)
		return syntax.CheckDefines([]string{name})
	}, names, help)
}

// separateValues turns -IDIR and -DNAME, which compilers and llvm-tblgen take, into -I=DIR and -D=NAME.
func separateValues(args []string) []string {
	separated := slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		if len(arg) > 2 && (arg[:2] == "-I" || arg[:2] == "-D") && arg[2] != '=' {
			separated[i] = arg[:2] + "=" + arg[2:]
		}
	}
	return separated
}

// evaluate loads a file. The records are nil only if there is an error, which is then not a mistake in the text.
// use, which may be nil, is as in tgparse.Options.
func (f *inputFlags) evaluate(e *env, path string, use func(*tgparse.Records)) (*tgparse.Records, error) {
	e.tuneHeap()
	opts := tgparse.Options{IncludeDirs: f.Include, Defines: f.Define, ReadFile: f.readFile, Use: use}
	recs, err := tgparse.Load(e.ctx, path, opts)
	if recs == nil {
		return nil, err
	}
	return recs, nil
}

// load returns the records of a file that has no errors. It shows the file's diagnostics.
func (f *inputFlags) load(e *env, path string) (*tgparse.Records, error) {
	recs, err := f.evaluate(e, path, nil)
	if err != nil {
		return nil, err
	}
	return recs, e.report(recs.Diagnostics())
}

// tables are a file's records and checked tables, with the diagnostics of both.
type tables struct {
	recs  *tgparse.Records // nil, as is model, if the file could not be read
	model *gen.Model
	found diag.List
}

// checkAll evaluates every record of a file, and checks its tables.
func (f *tableFlags) checkAll(e *env, path string) tables {
	recs, err := f.evaluate(e, path, nil)
	if err != nil {
		return unreadable(err)
	}
	return f.tablesOf(recs)
}

// check is checkAll, but leaves out the records of libraries that the tables do not need.
func (f *tableFlags) check(e *env, path string) tables {
	return f.checkAndRead(e, path, func(tables) {})
}

// checkAndRead is check for a caller who reads more of the records. read may be called twice, and the last call counts.
func (f *tableFlags) checkAndRead(e *env, path string, read func(tables)) (t tables) {
	_, err := f.evaluate(e, path, func(recs *tgparse.Records) {
		t = f.tablesOf(recs)
		read(t)
	})
	if err != nil {
		return unreadable(err)
	}
	return t
}

func (f *tableFlags) tablesOf(recs *tgparse.Records) tables {
	model, found := gen.Check(recs, gen.Options{Tables: f.Table})
	return tables{recs, model, found}
}

func unreadable(err error) tables {
	return tables{found: diag.List{diag.Errorf(diag.Span{}, diag.UnreadableFile, "%v", err)}}
}

// filesOf returns the names of the user's files that were read, each once.
func filesOf(recs *tgparse.Records) []string {
	var names []string
	seen := map[string]bool{}
	for _, f := range recs.Files() {
		if !f.BuiltIn && !seen[f.Name] {
			seen[f.Name], names = true, append(names, f.Name)
		}
	}
	return names
}

// report shows diagnostics, and returns cli.ErrReported if there is an error among them.
func (e *env) report(list diag.List) error {
	e.show(list)
	if list.HasErrors() {
		return cli.ErrReported
	}
	return nil
}
