package golang

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/internal/model"
	"github.com/tblgo/tblgo/internal/notice"
)

// Header is the first line of every generated file.
const Header = notice.GoLine

// Source returns the formatted file, for a plan whose report has no errors.
func (plan *Plan) Source(pkg string) ([]byte, error) {
	p := &printer{
		Plan: plan, imported: maps.Clone(plan.imports), irregular: len(plan.expressions) > 0,
		helpers: map[string]bool{}, literals: map[*model.Value][]byte{},
	}
	switch m := plan.model; {
	case len(m.Tables) > 0:
		p.helperOwner = plan.tables[m.Tables[0]].own
	case len(m.Enums) > 0:
		p.helperOwner = plan.enums[m.Enums[0]].typ
	case len(m.Structs) > 0:
		p.helperOwner = plan.structs[m.Structs[0]].name
	}
	for _, t := range plan.model.Tables {
		if t.NamedRows {
			p.namedRows(t, plan.tables[t])
		} else {
			p.unnamedRows(t, plan.tables[t])
		}
	}
	for _, s := range plan.model.Structs {
		p.scope = map[string]string{"Struct": plan.structs[s].name, "noun": s.Noun}
		p.structure(plan.structs[s], p.doc(s.Doc, "$Struct holds the values of one $noun."))
	}
	for _, e := range plan.model.Enums {
		p.enum(e, plan.enums[e])
	}
	p.printTypeAliases()
	p.printHelpers()
	if p.err != nil {
		return nil, fmt.Errorf("a fault in tblgo: %w", p.err)
	}
	return p.finish(pkg)
}

// A printer writes one Go file.
//
// Formatting costs far more than printing, and nearly all of a file is plain
// data and fixed functions. The printer lays those out itself, as gofmt would,
// and leaves a mark for each such block. The rest goes through the formatter.
type printer struct {
	*Plan
	code   bytes.Buffer
	blocks []*block
	// irregular is set if the data has the user's own Go, which only the formatter can lay out.
	irregular bool

	scope       map[string]string   // what $name stands for in templates
	imported    map[string]goImport // by the name that code knows it by
	helpers     map[string]bool
	helperOwner string
	aliased     []string                // the user's types that have an alias; see localType
	literals    map[*model.Value][]byte // of structs, by their first field, which many cells share
	scratch     []byte
	err         error
}

// blockMark stands for a block. Users' text cannot imitate it, because
// its last character is escaped in comments and in strings.
const blockMark = "// \uE000\n"

// expand fills in a template. In it $name stands for the value that follows
// "name" in pairs, or else for that in the scope, or for a helper or one of
// ownImports, which the file then has. Any other name is a fault.
func (p *printer) expand(template string, pairs ...string) string {
	return os.Expand(template, func(name string) string {
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == name {
				return pairs[i+1]
			}
		}
		if value, ok := p.scope[name]; ok {
			return value
		}
		if i := slices.IndexFunc(ownImports, func(own string) bool { return path.Base(own) == name }); i >= 0 {
			return p.use(ownImports[i])
		}
		if helper, ok := p.helper(name); ok {
			return helper
		}
		p.err = cmp.Or(p.err, fmt.Errorf("a template uses $%s, which stands for nothing", name))
		return ""
	})
}

// print writes a template, which the formatter will lay out.
func (p *printer) print(template string, pairs ...string) {
	p.code.WriteString(p.expand(template, pairs...))
}

// printReady is print for whole declarations whose layout no name can change.
// The template begins with an empty line.
func (p *printer) printReady(template string, pairs ...string) {
	p.topBlock(p.expand(template, pairs...))
}

// topBlock writes declarations that are already laid out, after an empty line, and
// returns the block for more to follow.
func (p *printer) topBlock(text string) *block {
	if len(p.blocks) == 0 || !bytes.HasSuffix(p.code.Bytes(), []byte(blockMark)) {
		p.code.WriteByte('\n')
		p.newBlock()
		text = text[1:]
	}
	b := p.blocks[len(p.blocks)-1]
	b.add(text)
	return b
}

// newBlock returns a block for lines that are already laid out, of which there must be some.
func (p *printer) newBlock() *block {
	p.code.WriteString(blockMark)
	p.blocks = append(p.blocks, &block{})
	return p.blocks[len(p.blocks)-1]
}

// documented writes a function that is laid out, below its doc comment. The
// arguments before the template are those of doc.
func (p *printer) documented(text, sentence, template string, pairs ...string) {
	pairs = append(pairs, "doc", p.doc(text, sentence, pairs...))
	if strings.TrimSpace(text) == "" {
		p.printReady("\n${doc}"+template, pairs...)
	} else {
		p.print("\n${doc}"+template, pairs...)
	}
}

// finish formats the code and puts the data in it.
func (p *printer) finish(pkg string) ([]byte, error) {
	head := Header + "\n\n"
	if p.constraint != "" {
		head += "//go:build " + p.constraint + "\n\n"
	}
	source := append([]byte(head+"package "+pkg+"\n\n"+p.importDeclaration()), p.code.Bytes()...)
	if p.irregular {
		source = p.withBlocks(source)
	}
	source, err := format.Source(source)
	if err != nil {
		return nil, fmt.Errorf("a fault in tblgo: the generated code does not parse: %w", err)
	}
	if !p.irregular {
		source = p.withBlocks(source)
	}
	return source, nil
}

func (p *printer) withBlocks(source []byte) []byte {
	parts := make([][]byte, 0, 2*len(p.blocks)+1)
	for _, block := range p.blocks {
		before, after, _ := bytes.Cut(source, []byte(blockMark))
		parts, source = append(append(append(parts, bytes.TrimRight(before, "\t")), block.full...), block.text), after
	}
	return bytes.Join(append(parts, source), nil)
}
