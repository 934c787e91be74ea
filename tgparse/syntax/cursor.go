package syntax

import (
	"context"
	"slices"
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
)

// Text that is being typed does not parse. To learn what a name at the cursor
// would be, the statement is cut off there and then finished: a name takes the
// cursor's place, each open bracket gets its closer, and wherever the parser
// still misses something, endings are tried until it is content. So the grammar
// alone decides, and nothing here knows one statement from another.

// endings finish a construct, after a name or a closing bracket. Those with a
// semicolon come late, since within brackets one would only move the error.
var endings = []string{
	"()", "x", ";", "x;", "= ?;", ", ?;", "in {}", "then {}", "= ? in {}", "= {}", "x = {}", "= int;", ": x;",
	"();", "(), ?;", "() in {}", "() then {}",
}

// A Cursor is a place in text that is being typed.
type Cursor struct {
	// Word is what has been typed of the name or operator that the cursor is in.
	Word string
	// Stmt is the outermost statement around the cursor, cut off there and finished. It has a File of its own.
	Stmt *Stmt
	// Offset is where the cursor's stand-in starts in that File: a statement if
	// one may start at the cursor, and otherwise a name.
	Offset int32
}

// CursorAt returns the cursor at an offset of file. It returns false where no
// name can be typed: in a comment, a literal, or a branch that is not taken.
func CursorAt(file *diag.File, defines []string, offset int32) (Cursor, bool) {
	tokens, _ := Tokens(file, defines)
	before, _ := slices.BinarySearchFunc(tokens, offset, func(t Token, offset int32) int { return int(t.Start - offset) })
	var c Cursor
	tokens = tokens[:before]
	if before > 0 && offset <= tokens[before-1].End {
		t := tokens[before-1]
		switch text := file.Text[t.Start:t.End]; {
		case t.Kind == TokIdent, t.Kind == TokBang, t.Kind.IsKeyword(), text == "!":
			c.Word, tokens = file.Text[t.Start:offset], tokens[:before-1]
		case offset < t.End, t.Kind < TokLParen && !strings.HasSuffix(text, "*/"):
			return c, false
		}
	}
	d := draftOf(file, tokens)
	c.Stmt, c.Offset = d.finish(), int32(len(d.head))
	return c, c.Stmt != nil
}

// A draft is an unfinished statement.
type draft struct {
	head    string   // the text before the cursor
	closers []string // the cursor's stand-in, then the closer of each open bracket
	endings []string // what follows each of those
}

// draftOf returns the last outermost statement of tokens, with the parser's pairing of its brackets.
func draftOf(file *diag.File, tokens []Token) *draft {
	p := parser{scanner: newScanner(newReading(Config{}), file), emit: func([]*Stmt) {}}
	p.ctx, p.storage = context.Background(), new(storage)
	for _, t := range tokens {
		if t.Kind.StartsStatement() && t.Kind != TokElse && p.betweenStatements() {
			p.tokens = p.tokens[:0]
		}
		if t.Kind < TokComment || t.Kind > TokInactive {
			p.add(t)
		}
	}
	var head strings.Builder
	for i, t := range p.tokens {
		if p.startsLine(i) { // which the parser's recovery goes by
			head.WriteByte('\n')
		}
		if t.Kind.Closes() { // it may be one that the author left out
			head.WriteString(t.Kind.String())
		} else {
			head.WriteString(p.span(t).Text())
		}
		head.WriteByte(' ')
	}
	d := &draft{head: head.String() + "\n", closers: []string{"x"}, endings: make([]string, len(p.groups)+1)}
	for _, g := range slices.Backward(p.groups) {
		d.closers = append(d.closers, (p.tokens[g.index].Kind + 1).String())
	}
	if statement := *d; p.inStatements() {
		statement.closers = append([]string{"dump x;"}, d.closers[1:]...)
		if _, faulty := statement.parse(); len(faulty) == 0 {
			return &statement
		}
	}
	return d
}

// finish chooses the endings, and returns the statement that holds the cursor.
func (d *draft) finish() *Stmt {
	stmts, faulty := d.parse()
	// A mistake in a statement's head hides those within its brackets, so each is sought anew.
	const mostRepairs = 8
	for tried := map[int]bool{}; len(tried) < mostRepairs; {
		next := slices.IndexFunc(faulty, func(i int) bool { return !tried[i] })
		if next < 0 {
			break
		}
		i := faulty[next]
		tried[i] = true
		for _, d.endings[i] = range append(slices.Clone(endings), "") {
			stmts, faulty = d.parse()
			if !slices.Contains(faulty, i) {
				break
			}
		}
	}
	for _, s := range slices.Backward(stmts) {
		if int(s.Start) <= len(d.head) {
			return s
		}
	}
	return nil
}

// parse returns the draft's statements, and the indexes of the endings that have an error
// in or directly after them. An error at the stand-in counts for the first.
func (d *draft) parse() (stmts []*Stmt, faulty []int) {
	text, starts := d.head, make([]int, len(d.closers))
	for i, closer := range d.closers {
		starts[i] = len(text) + len(closer)
		text += closer + " " + d.endings[i] + " "
	}
	stmts, errs := Parse(&diag.File{Text: text}, Config{})
	for _, e := range errs {
		if at := int(e.Span.Start); at >= len(strings.TrimSpace(d.head)) {
			after, _ := slices.BinarySearch(starts, at+1)
			faulty = append(faulty, max(after-1, 0))
		}
	}
	return stmts, faulty
}
