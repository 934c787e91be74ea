// Package syntax reads TableGen source. It knows nothing of values.
//
// A file goes through four steps. The scanner cuts it into tokens and obeys
// the preprocessor (scan.go, preprocess.go). Brackets are paired, which limits
// nesting and confines a mistake to its group (brackets.go). The participle
// grammar in grammar.go recognises each statement, seeing a bracketed group as
// one token. Values, argument lists and record bodies are then read by hand
// (value.go, body.go).
package syntax

import (
	"context"
	"slices"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/internal/stream"
)

// Limits on the input.
const (
	MaxNesting      = 1000      // brackets, statements and suffixes within each other
	MaxIncludeDepth = 200       // files within each other
	MaxIncludes     = 100_000   // include directives that are followed
	MaxSource       = 128 << 20 // bytes in all files, counted each time that one is included
	MaxTokens       = 20_000_000
	maxErrors       = 1000
)

// Config says how to read a file.
type Config struct {
	Defines []string // macros that are defined from the start
	// Include finds the file that the directive at the given place names. If
	// Include is nil, includes stay in the tree as statements.
	Include func(name string, at diag.Span) (*diag.File, *diag.Diagnostic)
}

// Parse returns the statements of a file, and its syntax errors.
func Parse(file *diag.File, config Config) ([]*Stmt, diag.List) {
	return ParseContext(context.Background(), file, config)
}

// ParseContext is Parse, but stops early when ctx ends.
func ParseContext(ctx context.Context, file *diag.File, config Config) (all []*Stmt, errs diag.List) {
	prepareGrammar()
	s, pool := newReading(config), make(storagePool, 64)
	s.ctx, s.storage = ctx, pool.get()
	take := func(stmts []*Stmt) { all = append(all, stmts...) }
	if emit := stream.From[*Stmt](ctx); emit != nil {
		take = func(stmts []*Stmt) {
			full := s.storage
			s.storage = pool.get()
			emit(stream.Batch[*Stmt]{Stmts: stmts, Release: func() { pool.put(full) }})
		}
	}
	s.parseFile(file, take)
	s.diagnostics.Sort()
	return all, s.diagnostics
}

// A reading is what the files of one parse share.
type reading struct {
	Config
	ctx         context.Context
	macros      map[string]bool
	skipped     map[branchStart]int // the end of the last line of each branch that was not taken
	diagnostics diag.List
	stopped     bool // a limit was passed, and the rest of the input is ignored

	open                         []inclusion // the files being read, outermost first
	includes, bytes, tokensTaken int
	nesting                      int
	spare                        []Token // a buffer that no file is using

	*storage // of the batch being filled
	forms    map[string]rule
}

func newReading(config Config) *reading {
	s := &reading{Config: config, macros: map[string]bool{}, skipped: map[branchStart]int{}, forms: map[string]rule{}}
	for _, name := range config.Defines {
		s.macros[name] = true
	}
	return s
}

func (s *reading) report(d diag.Diagnostic) {
	switch {
	case s.stopped:
	case len(s.diagnostics) == maxErrors:
		s.stop(d.Span, "more than %d syntax errors; the rest of the input is not read", maxErrors)
	default:
		s.diagnostics = append(s.diagnostics, d)
	}
}

// stop reports that a limit was passed.
func (s *reading) stop(at diag.Span, format string, limit int) {
	if !s.stopped {
		s.diagnostics = append(s.diagnostics, diag.Errorf(at, diag.Limit, format, limit))
		s.stopped = true
	}
}

func (s *reading) stopNesting(at diag.Span) {
	s.stop(at, "nesting is deeper than the limit of %d levels", MaxNesting)
}

// A parser reads one file, a batch of whole statements at a time.
type parser struct {
	scanner
	emit func([]*Stmt)

	tokens   []Token
	groups   []group   // the brackets that are open
	head     TokenKind // the keyword of the statement being scanned
	forced   int       // brackets that were closed for the author, whose closers may yet come
	included [][]*Stmt

	i     int    // the next token, once a batch is being parsed
	form  []byte // the head of the current statement, as the grammar sees it
	where []int  // for each token of the form, its index in tokens; then the head's end

	governed governed
	piece    struct{ start, end int } // the tokens that a syntax error would take with it
}

func (s *reading) parseFile(file *diag.File, emit func([]*Stmt)) {
	s.open = append(s.open, inclusion{file, len(s.macros)})
	p := parser{scanner: newScanner(s, file), emit: emit, tokens: s.spare}
	s.spare = nil
	defer func() {
		if r := recover(); r != nil && !s.stopped { // it would end the host, since a load parses on its own goroutine
			at := min(int32(p.pos), int32(len(p.text)))
			const message = "tblgo has a bug, which the text before this sets off: %v"
			s.report(diag.Errorf(file.Span(at, at), diag.Internal, message, r))
			s.stopped = true
		}
	}()
	p.run()
	s.spare, s.open = p.tokens[:0], s.open[:len(s.open)-1]
}

// batchSize is the number of tokens after which a batch ends with the next statement.
const batchSize = 4096

func (p *parser) run() {
	for !p.stopped {
		if len(p.tokens) == cap(p.tokens) {
			p.tokens = slices.Grow(p.tokens, len(p.tokens)+64) // append would leave five times the garbage
		}
		t := p.next()
		switch {
		case t.Kind == TokEOF:
			p.closeAll()
			p.flush()
			if p.cutShort {
				p.emit([]*Stmt{p.lost(t)})
			}
			return
		case t.Kind < TokLParen && len(p.tokens) < MaxTokens:
			p.tokens = append(p.tokens, t)
		case t.Kind == TokInclude:
			p.include(t)
		default:
			p.add(t)
		}
	}
}

// betweenStatements reports whether the tokens so far are whole statements.
func (p *parser) betweenStatements() bool {
	if len(p.groups) > 0 || len(p.tokens) == 0 {
		return len(p.groups) == 0
	}
	last := p.tokens[len(p.tokens)-1].Kind
	return last == TokSemicolon || last == TokRBrace
}

// flush parses the tokens so far, and hands over their statements.
func (p *parser) flush() {
	p.stopped = p.stopped || p.ctx.Err() != nil
	if p.stopped || len(p.tokens) == 0 {
		return
	}
	end, last := len(p.tokens), p.tokens[len(p.tokens)-1].End
	p.tokens = append(p.tokens, Token{Kind: TokEOF, Start: last, End: last})
	if batch := p.statements(0, end); !p.stopped {
		p.emit(batch)
	}
	p.tokensTaken += end
	p.tokens, p.included = p.tokens[:0], nil
}

// lost returns a statement that stands for text which could not be read, and may have defined anything.
func (p *parser) lost(t Token) *Stmt {
	return &Stmt{Keyword: TokBad, Broken: true, salvaged: true, Start: t.Start, End: t.End, File: p.file,
		args: []Node{p.leaf(Bad, t)}}
}
