package lsp

import (
	"strings"

	"github.com/tblgo/tblgo/tgparse/diag"
	"github.com/tblgo/tblgo/tgparse/syntax"
)

// A cursor is what the tokens before a place say about it. Text that is being
// typed does not parse, so the tree cannot tell.
type cursor struct {
	prefix  string // the start of the word that is being typed
	expects expectation
	owner   string   // after a dot, the name before it
	parents []string // of the def or class whose body holds the cursor
	locals  []local  // the arguments, variables and fields that are written around it
}

type local struct {
	name, typeName string
	isField        bool
}

type expectation uint8

const (
	expectsNothing expectation = iota // a comment, a string, or a name that is being declared
	expectsStatement
	expectsItem // of a record's body
	expectsType
	expectsClass
	expectsMulticlass
	expectsField    // after let in a body
	expectsAnyField // after let outside a body
	expectsMember   // after a dot
	expectsValue
)

// A scope is the file, or a bracket that is open at the cursor.
type scope struct {
	bracket  syntax.TokenKind
	name     string // the name before the bracket
	isParams bool   // of a class or multiclass
	isBody   bool   // of a record
	isBlock  bool   // it holds statements
	locals   []local

	// Of the statement or item that is being written in it:
	keyword syntax.TokenKind
	colon   bool // its parents have begun
	parents []string
	pending []local // its parameters, or the variables of the loops that govern it
}

// A cursorReader follows the tokens up to the cursor.
type cursorReader struct {
	text   string
	scopes []scope
	last   syntax.Token
	named  string // the name that the last token is, or whose <arguments> it closes
	owner  string // what was named before the last dot
}

func readCursor(file *diag.File, defines []string, offset int32) cursor {
	tokens, _ := syntax.Tokens(file, defines)
	r := cursorReader{text: file.Text, scopes: []scope{{isBlock: true}}}
	for _, t := range tokens {
		text := file.Text[t.Start:t.End]
		isWord := t.Kind == syntax.TokIdent || t.Kind.IsKeyword()
		switch {
		case t.Start >= offset:
			return r.cursor("")
		case isWord && offset <= t.End:
			return r.cursor(file.Text[t.Start:offset])
		case offset < t.End, offset == t.End && (t.Kind < syntax.TokLParen && !strings.HasSuffix(text, "*/")):
			return cursor{}
		case t.Kind < syntax.TokComment || t.Kind > syntax.TokInactive:
			r.take(t, text)
		}
	}
	return r.cursor("")
}

func (r *cursorReader) top() *scope { return &r.scopes[len(r.scopes)-1] }

func (r *cursorReader) take(t syntax.Token, text string) {
	s, named := r.top(), ""
	switch k := t.Kind; {
	case k.Opens():
		r.open(k)
	case k.Closes():
		named = r.close(k)
	case k == syntax.TokSemicolon:
		for !r.top().isBlock && !r.top().isBody {
			r.pop()
		}
		r.top().endStatement()
	case k.StartsStatement():
		for !r.top().isBlock && (k >= syntax.TokClass || !r.top().isBody) {
			r.pop()
		}
		s = r.top()
		s.keyword, s.colon, s.parents = k, false, nil
	case k == syntax.TokDot:
		r.owner = r.named
	case k == syntax.TokColon:
		s.colon = s.isBlock
	case k == syntax.TokIdent:
		r.name(s, text)
		named = text
	}
	r.last, r.named = t, named
}

func (s *scope) endStatement() { s.keyword, s.colon, s.parents, s.pending = 0, false, nil, nil }

func (r *cursorReader) open(bracket syntax.TokenKind) {
	s, inner := r.top(), scope{bracket: bracket, name: r.named}
	if bracket == syntax.TokLBrace && s.isBlock {
		inner.isBody = s.keyword == syntax.TokDef || s.keyword == syntax.TokClass
		inner.isBlock = s.keyword == syntax.TokMulticlass || s.keyword == syntax.TokDefset || r.startsStatement()
	}
	inner.isParams = bracket == syntax.TokLess && s.isBlock && !s.colon && (s.keyword == syntax.TokClass || s.keyword == syntax.TokMulticlass)
	r.scopes = append(r.scopes, inner)
}

// close ends the innermost bracket if closer fits it, and returns the name before its <arguments>.
func (r *cursorReader) close(closer syntax.TokenKind) string {
	if r.top().bracket != closer-1 {
		return ""
	}
	inner := r.pop()
	switch {
	case inner.isParams:
		r.top().pending = append(r.top().pending, inner.locals...)
	case inner.isBody, inner.isBlock:
		r.top().endStatement()
	case closer == syntax.TokGreater:
		return inner.name
	}
	return ""
}

func (r *cursorReader) pop() scope {
	inner := *r.top()
	r.scopes = r.scopes[:len(r.scopes)-1]
	return inner
}

// name notes a name that is a parent class, or that is being declared.
func (r *cursorReader) name(s *scope, name string) {
	switch before := r.last.Kind; {
	case s.colon && (before == syntax.TokColon || before == syntax.TokComma):
		s.parents = append(s.parents, name)
	case before == syntax.TokDefvar:
		s.locals = append(s.locals, local{name: name})
	case before == syntax.TokForeach:
		s.pending = append(s.pending, local{name: name})
	case (s.isBody || s.isParams) && r.afterType():
		s.locals = append(s.locals, local{name, r.named, s.isBody})
	}
}

func (r *cursorReader) afterType() bool {
	k := r.last.Kind
	return k == syntax.TokIdent || k == syntax.TokGreater || k >= syntax.TokBit && k <= syntax.TokList
}

// startsStatement reports whether the next token would begin a statement, or an item of a body.
func (r *cursorReader) startsStatement() bool {
	switch s := r.top(); r.last.Kind {
	case syntax.TokEOF, syntax.TokSemicolon, syntax.TokIn, syntax.TokThen, syntax.TokElse:
		return true
	case syntax.TokLBrace:
		return s.isBody || s.isBlock
	case syntax.TokRBrace:
		return s.isBlock && s.keyword == 0
	case syntax.TokString:
		return s.keyword == syntax.TokInclude
	}
	return false
}

func (r *cursorReader) cursor(prefix string) cursor {
	c := cursor{prefix: prefix, expects: r.expectation(), owner: r.owner}
	for i, s := range r.scopes {
		c.locals = append(append(c.locals, s.locals...), s.pending...)
		if s.isBody {
			c.parents = r.scopes[i-1].parents
		}
	}
	return c
}

func (r *cursorReader) expectation() expectation {
	s, last := r.top(), r.last.Kind
	switch {
	case last == syntax.TokDot:
		return expectsMember
	case r.startsStatement() && s.isBody:
		return expectsItem
	case r.startsStatement():
		return expectsStatement
	case last == syntax.TokLet && s.isBody:
		return expectsField
	case last == syntax.TokLet, last == syntax.TokComma && s.keyword == syntax.TokLet:
		return expectsAnyField
	case s.colon && (last == syntax.TokColon || last == syntax.TokComma):
		if s.keyword == syntax.TokDefm || s.keyword == syntax.TokMulticlass {
			return expectsMulticlass
		}
		return expectsClass
	case last == syntax.TokField, last == syntax.TokDefset, s.isParams && (last == syntax.TokLess || last == syntax.TokComma),
		last == syntax.TokLess && s.name == "":
		return expectsType
	case last.StartsStatement() && last != syntax.TokIf && last != syntax.TokAssert && last != syntax.TokDump,
		(s.isBody || s.isParams) && r.afterType():
		return expectsNothing
	}
	return expectsValue
}
