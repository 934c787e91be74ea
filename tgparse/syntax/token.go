package syntax

// A Token is a word, literal or sign of the source.
type Token struct {
	Kind       TokenKind
	Start, End int32 // offsets into the file's text

	// For an opening bracket, how many tokens later it closes. For an include
	// that has been followed, one more than its index in parser.included.
	reach int32
}

// A TokenKind says what a token is.
type TokenKind uint8

// The kinds of token.
const (
	TokEOF     TokenKind = iota
	TokBad               // text that has been reported as an error
	TokIdent             // Name
	TokInt               // 12, -3, 0xff
	TokBinary            // 0b10
	TokString            // "text"
	TokCode              // [{ text }]
	TokVarName           // $name
	TokBang              // !add

	TokComment   // only from Tokens
	TokDirective // only from Tokens: #ifdef NAME and the like
	TokInactive  // only from Tokens: the text of a branch that is not taken

	TokLParen // each closing bracket follows its opening one
	TokRParen
	TokLSquare
	TokRSquare
	TokLBrace
	TokRBrace
	TokLess
	TokGreater

	TokColon
	TokSemicolon
	TokComma
	TokEqual
	TokQuestion
	TokPaste
	TokDot
	TokEllipsis
	TokMinus

	TokBit // the keywords
	TokBits
	TokIntType
	TokStringType
	TokCodeType
	TokDag
	TokList
	TokField
	TokTrue
	TokFalse
	TokIn
	TokThen

	TokAssert // keywords that start a statement, or an item of a record's body
	TokDefvar
	TokDump
	TokLet
	TokInclude

	TokClass // keywords that only start a statement
	TokDef
	TokDefm
	TokDefset
	TokDeftype
	TokElse
	TokForeach
	TokIf
	TokMulticlass
)

var spellings = [...]string{
	TokLParen: "(", TokRParen: ")", TokLSquare: "[", TokRSquare: "]",
	TokLBrace: "{", TokRBrace: "}", TokLess: "<", TokGreater: ">",
	TokColon: ":", TokSemicolon: ";", TokComma: ",", TokEqual: "=", TokQuestion: "?",
	TokPaste: "#", TokDot: ".", TokEllipsis: "...", TokMinus: "-",
	TokBit: "bit", TokBits: "bits", TokIntType: "int", TokStringType: "string", TokCodeType: "code",
	TokDag: "dag", TokList: "list", TokField: "field", TokTrue: "true", TokFalse: "false",
	TokIn: "in", TokThen: "then",
	TokAssert: "assert", TokDefvar: "defvar", TokDump: "dump", TokLet: "let", TokInclude: "include",
	TokClass: "class", TokDef: "def", TokDefm: "defm", TokDefset: "defset", TokDeftype: "deftype",
	TokElse: "else", TokForeach: "foreach", TokIf: "if", TokMulticlass: "multiclass",
}

// String returns the spelling of a keyword or sign, and "" for other kinds.
func (k TokenKind) String() string { return spellings[k] }

// IsKeyword reports whether k is a reserved word.
func (k TokenKind) IsKeyword() bool { return k >= TokBit }

// StartsStatement reports whether k begins a statement, or is else.
func (k TokenKind) StartsStatement() bool { return k >= TokAssert }

// Opens reports whether k is an opening bracket. In TableGen, < always is.
func (k TokenKind) Opens() bool { return k >= TokLParen && k <= TokGreater && (k-TokLParen)%2 == 0 }

// Closes reports whether k is a closing bracket.
func (k TokenKind) Closes() bool { return k >= TokLParen && k <= TokGreater && (k-TokLParen)%2 == 1 }

// Keywords returns the reserved words.
func Keywords() []string { return append([]string(nil), spellings[TokBit:]...) }

// keywords is a hash table of the reserved words, with linear probing.
var keywords = func() (table [256]TokenKind) {
	for k := TokBit; int(k) < len(spellings); k++ {
		h := keywordHash(spellings[k])
		for table[h] != 0 {
			h++
		}
		table[h] = k
	}
	return table
}()

func keywordHash(word string) uint8 { return word[0]*7 + word[len(word)-1]*3 + uint8(len(word))*29 }

func wordKind(word string) TokenKind {
	for h := keywordHash(word); keywords[h] != 0; h++ {
		if spellings[keywords[h]] == word {
			return keywords[h]
		}
	}
	return TokIdent
}
