package gopackage

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"

	"github.com/tblgo/tblgo/internal/paths"
	"github.com/tblgo/tblgo/tgparse/diag"
)

// A Declaration is a name that a file of the package has taken.
type Declaration struct {
	Declared
	File        *diag.File
	Conditional bool // the file is part of only some builds
	Generated   bool // tblgo wrote the file
}

// Span returns the place of the identifier.
func (d Declaration) Span() diag.Span { return d.File.Span(d.start, d.end) }

// Declarations returns what the other files of the package pkg declare, if they are built with output.
//
// Outside a module, the files that tblgo wrote are left out: a directory such as /tmp holds unrelated ones.
func Declarations(output, pkg string) []Declaration {
	inModule := paths.Module(paths.Real(filepath.Dir(output))) != ""
	var all []Declaration
	for _, f := range FilesBeside(output) {
		conditional, generated := f.isConditional(), f.isOutput()
		if f.pkg != pkg || f.isLeftOut() || generated && !inModule || conditional && !IsAlwaysBuilt(output) {
			continue
		}
		source := f.Text
		if generated {
			source = Outline(source)
		}
		file := diag.NewFile(f.Path, string(f.Text))
		for _, name := range Names(source) {
			all = append(all, Declaration{Declared: name, File: file, Conditional: conditional, Generated: generated})
		}
	}
	return all
}

// A Declared is a name at package level, a method or a field.
type Declared struct {
	Name       string // the identifier, or "Type.Member"
	TakesInts  bool   // it is a function that is generic, or whose first parameter is an int
	start, end int32  // of the identifier, in bytes from the start of the file
}

// Names returns what a Go file declares. Of one with a syntax error, it returns what could be read.
func Names(source []byte) []Declared {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	var names []Declared
	add := func(prefix string, takesInts bool, ids ...*ast.Ident) {
		for _, id := range ids {
			if id.Name != "_" && prefix+id.Name != "init" { // these may be repeated
				start, end := int32(id.Pos()-file.FileStart), int32(id.End()-file.FileStart)
				names = append(names, Declared{prefix + id.Name, takesInts, start, end})
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			add(receiverPrefix(n), takesInts(n.Type), n.Name)
		case *ast.ValueSpec:
			add("", false, n.Names...)
		case *ast.TypeSpec:
			add("", false, n.Name)
			if structure, ok := n.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					add(n.Name.Name+".", false, field.Names...)
				}
			}
		}
		return false
	})
	return names
}

func takesInts(function *ast.FuncType) bool {
	if function.TypeParams != nil || function.Params.NumFields() == 0 {
		return function.TypeParams != nil
	}
	first := function.Params.List[0].Type
	if variadic, ok := first.(*ast.Ellipsis); ok {
		first = variadic.Elt
	}
	id, ok := first.(*ast.Ident)
	return ok && id.Name == "int"
}

// receiverPrefix returns "Type." for a method, and "" for a function.
func receiverPrefix(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name + "."
		}
	}
	return "."
}

// Outline returns a file that tblgo wrote with blanks for the insides of its functions and variables.
// Those are nearly all of it, and take longer to parse than they took to print.
func Outline(source []byte) []byte {
	if bytes.ContainsRune(source, '`') {
		return source // the lines of a raw string are not indented
	}
	outline := bytes.Clone(source)
	inside := false
	for line := range bytes.Lines(outline) {
		switch {
		case line[0] != '\t' && len(bytes.TrimSpace(line)) > 0:
			isCode := bytes.HasPrefix(line, []byte("func ")) || bytes.HasPrefix(line, []byte("var "))
			inside = isCode && bytes.HasSuffix(bytes.TrimSpace(line), []byte("{"))
		case inside:
			for i := range line {
				line[i] = ' '
			}
		}
	}
	return outline
}
