package syntax

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar of TableGen's statements.
//
// It sees the head of one statement at a time: the tokens up to the next
// statement keyword. A group in < > is the one token Angles, and a group in { }
// is Braces. Operand is any other token or group that can be part of a value
// or a type. Statement stands for a statement that follows in, then or else.
// Mode is the word append or prepend before the name of a field.

type classRule struct {
	Name    part     `parser:"'class' @Ident"`
	Params  part     `parser:"@Angles?"`
	Parents []parent `parser:"(':' @@ (',' @@)*)?"`
	Body    part     `parser:"(@Braces | ';')"`
}

type defRule struct {
	Name    []part   `parser:"'def' @((Ident | Operand | Angles)+)?"`
	Parents []parent `parser:"(':' @@ (',' @@)*)?"`
	Body    part     `parser:"(@Braces | ';')"`
}

type multiclassRule struct {
	Name    part     `parser:"'multiclass' @Ident"`
	Params  part     `parser:"@Angles?"`
	Parents []parent `parser:"(':' @@ (',' @@)*)?"`
	Body    part     `parser:"(@Braces | ';')"`
}

type defmRule struct {
	Name    []part   `parser:"'defm' @((Ident | Operand | Angles)+)?"`
	Parents []parent `parser:"':' @@ (',' @@)* ';'"`
}

type parent struct {
	Name part `parser:"@Ident"`
	Args part `parser:"@Angles?"`
}

type letRule struct {
	Bindings []binding `parser:"'let' @@ (',' @@)*"`
	Body     block     `parser:"'in' @@"`
}

type binding struct {
	Mode  part  `parser:"@Mode?"`
	Name  part  `parser:"@Ident"`
	Bits  part  `parser:"@(Braces | Angles)?"`
	Value value `parser:"'=' @@"`
}

type foreachRule struct {
	Name  part  `parser:"'foreach' @Ident"`
	Items value `parser:"'=' @@"`
	Body  block `parser:"'in' @@"`
}

type ifRule struct {
	Condition value `parser:"'if' @@"`
	Body      block `parser:"'then' @@"`
}

// An elseRule belongs to the ifRule directly before it.
type elseRule struct {
	Body block `parser:"'else' @@"`
}

type block struct {
	Braces part `parser:"@Braces | Statement"`
}

type defsetRule struct {
	Type typeName `parser:"'defset' @@"`
	Name part     `parser:"@Ident"`
	Body part     `parser:"'=' @Braces"`
}

type deftypeRule struct {
	Name part     `parser:"'deftype' @Ident"`
	Type typeName `parser:"'=' @@ ';'"`
}

type defvarRule struct {
	Name  part  `parser:"'defvar' @Ident"`
	Value value `parser:"'=' @@ ';'"`
}

type assertRule struct {
	Condition value `parser:"'assert' @@"`
	Message   value `parser:"',' @@ ';'"`
}

type dumpRule struct {
	Message value `parser:"'dump' @@ ';'"`
}

type includeRule struct {
	File part `parser:"'include' @Operand"`
}

type value struct {
	Parts []part `parser:"@((Ident | Operand | Angles | Braces)+)"`
}

type typeName struct {
	Parts []part `parser:"@((Ident | Operand) Angles?)"`
}

type statement struct {
	Rule rule `parser:"@@"`
}

// A part is a token of a head. Its Pos.Offset is its index there, which is 0,
// the keyword's, if the part was left out.
type part = lexer.Token

// A rule is a statement's head as the grammar matched it.
type rule interface {
	// build fills in s from the tokens that p is at, which have the matched form.
	build(p *parser, s *Stmt)
}

// prepareGrammar builds the grammar on another core, while the first file is scanned.
var prepareGrammar = sync.OnceFunc(func() { go grammar() })

var grammar = sync.OnceValue(func() *participle.Parser[statement] {
	return participle.MustBuild[statement](
		participle.Lexer(formLexer{}),
		participle.UseLookahead(0),
		participle.Union[rule](
			&defRule{}, &defmRule{}, &classRule{}, &letRule{}, &multiclassRule{}, &foreachRule{}, &ifRule{},
			&elseRule{}, &defvarRule{}, &defsetRule{}, &deftypeRule{}, &assertRule{}, &dumpRule{}, &includeRule{},
		),
	)
})
