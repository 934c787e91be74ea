package eval

import "math"

// operators lists the bang operators, in any order. To add one, write its entry
// here and its function in an op_*.go file.
var operators = []*operator{
	{name: "!if", takes: operands{anything, anything | likeResult, anything | likeResult}, infer: inferIf, eval: evalIf,
		branch: branchOfCond, awaits: only(0)},
	{name: "!cond", form: "condition: value, ...", compile: compileCond, eval: evalCond, branch: branchOfCond,
		print: printPairs(0)},
	{name: "!switch", form: "key, case: value, ..., default", compile: compileSwitch, eval: evalSwitch,
		branch: branchOfSwitch, print: printPairs(1)},
	{name: "!foreach", form: "name, list|dag, value", compile: compileForeach, eval: iterating(mapped), awaits: only(1),
		known: knownMapping},
	{name: "!filter", form: "name, list, condition", compile: compileFilter, eval: iterating(filtered), awaits: only(1)},
	{name: "!sort", form: "name, list, key", compile: compileSort, eval: iterating(sorted), awaits: only(1)},
	{name: "!foldl", form: "start, list, total, name, value", compile: compileFoldl, eval: evalFoldl, awaits: only(1)},

	{name: "!and", takes: twoNumbers, variadic: true, gives: intType, strict: true, apply: arithmetic(and),
		eval: stoppingAt(0, and), known: knownUpTo(0)},
	{name: "!or", takes: twoNumbers, variadic: true, gives: intType, strict: true, apply: arithmetic(or),
		eval: stoppingAt(-1, or), known: knownUpTo(-1)},
	{name: "!xor", takes: twoNumbers, variadic: true, gives: intType, strict: true, apply: arithmetic(xor)},
	{name: "!add", takes: twoNumbers, variadic: true, gives: intType, strict: true, apply: arithmetic(add)},
	{name: "!mul", takes: twoNumbers, variadic: true, gives: intType, strict: true, apply: arithmetic(multiply)},
	{name: "!sub", takes: twoNumbers, gives: intType, strict: true, apply: arithmetic(subtract)},
	{name: "!div", takes: twoNumbers, gives: intType, strict: true, apply: divide},
	{name: "!shl", takes: twoNumbers, gives: intType, strict: true,
		apply: shift(func(n, by int64) int64 { return n << by })},
	{name: "!sra", takes: twoNumbers, gives: intType, strict: true,
		apply: shift(func(n, by int64) int64 { return n >> by })},
	{name: "!srl", takes: twoNumbers, gives: intType, strict: true,
		apply: shift(func(n, by int64) int64 { return int64(uint64(n) >> by) })},
	{name: "!not", takes: operands{aNumber | unchecked}, gives: intType, apply: not},
	{name: "!logtwo", takes: operands{aNumber | unchecked}, gives: intType, apply: logTwo},

	{name: "!eq", takes: equatable, gives: bitType, strict: true, infer: inferComparison, apply: comparison(same)},
	{name: "!ne", takes: equatable, gives: bitType, strict: true, infer: inferComparison,
		apply: comparison(less | greater)},
	{name: "!lt", takes: ordered, gives: bitType, strict: true, infer: inferComparison, apply: comparison(less)},
	{name: "!le", takes: ordered, gives: bitType, strict: true, infer: inferComparison, apply: comparison(less | same)},
	{name: "!gt", takes: ordered, gives: bitType, strict: true, infer: inferComparison, apply: comparison(greater)},
	{name: "!ge", takes: ordered, gives: bitType, strict: true, infer: inferComparison, apply: comparison(greater | same)},

	opStrConcat,
	opRepr,
	{name: "!interleave", takes: operands{aList, aString | noContext}, gives: stringType, strict: true,
		infer: inferInterleave, apply: interleave},
	{name: "!subst", takes: operands{substituted | orUnset, substituted | orUnset | likeResult, substituted | likeResult},
		infer: inferSubst, apply: subst},
	{name: "!substr", takes: operands{aString | orUnset, anInt | orUnset, anInt | orUnset}, optional: 1,
		gives: stringType, strict: true, infer: byDefault(math.MaxInt64), apply: substr},
	{name: "!find", takes: operands{aString | orUnset, aString | orUnset, anInt | orUnset}, optional: 1, gives: intType,
		strict: true, infer: byDefault(0), apply: find},
	{name: "!tolower", takes: operands{aString | unchecked}, gives: stringType, apply: changeCase('A')},
	{name: "!toupper", takes: operands{aString | unchecked}, gives: stringType, apply: changeCase('a')},
	{name: "!match", takes: operands{aString, aString}, gives: bitType, strict: true, apply: match},

	opListConcat,
	opSize,
	{name: "!empty", takes: operands{aString | aList | aDag}, gives: intType, simplify: writtenEmpty, apply: empty,
		known: knownLength},
	{name: "!listremove", takes: operands{aList | joined, aList | joined}, strict: true, apply: listRemove},
	{name: "!listsplat", takes: operands{anything &^ anUnset, anInt}, strict: true, infer: inferSplat, apply: listSplat},
	{name: "!listflatten", takes: operands{aList}, infer: inferFlatten, apply: listFlatten},
	{name: "!range", takes: operands{anInt | aList, anInt, anInt}, optional: 2, infer: inferRange, apply: makeRange},
	{name: "!head", takes: operands{aList}, infer: inferHead, simplify: writtenHead, apply: head},
	{name: "!tail", takes: operands{aList}, infer: inferTail, simplify: writtenTail, apply: tail, known: knownOutline},

	opCon,
	{name: "!dag", takes: operands{anything, aList | anUnset, aList | anUnset}, gives: dagType, infer: inferDag,
		apply: makeDag},
	{name: "!getdagop", takes: operands{aDag | unchecked}, typed: optionalType, gives: anyRecord, infer: inferGetDagOp,
		apply: getDagOp},
	{name: "!setdagop", takes: operands{aDag, aRecord}, gives: dagType, strict: true, apply: setDagOp},
	{name: "!getdagopname", takes: operands{aDag | unchecked}, gives: stringType, apply: getDagOpName},
	{name: "!setdagopname", takes: operands{aDag, aString}, gives: dagType, strict: true, apply: setDagOpName},
	{name: "!getdagarg", takes: operands{aDag, aKey | orNumber}, typed: requiredType, strict: true,
		apply: onArgument(getDagArg)},
	{name: "!setdagarg", takes: operands{aDag | unchecked, aKey, anything}, gives: dagType, apply: onArgument(setDagArg)},
	{name: "!getdagname", takes: operands{aDag, anInt | orNumber}, gives: stringType, strict: true,
		apply: onArgument(getDagName)},
	{name: "!setdagname", takes: operands{aDag | unchecked, aKey, aString | orUnset | anything&^written}, gives: dagType,
		apply: onArgument(setDagName)},

	opCast,
	{name: "!isa", takes: operands{anything&^anUnset | orUnset}, typed: requiredType, infer: inferIsA, apply: isA},
	{name: "!exists", takes: operands{aString}, typed: requiredType, infer: inferExists, apply: exists,
		known: knownIfTrue},
	{name: "!instances", takes: operands{aString}, optional: 1, typed: requiredType, infer: inferInstances,
		apply: instances},
	{name: "!initialized", takes: operands{anything}, gives: intType, apply: initialized},
}

var (
	twoNumbers = operands{aNumber, aNumber}
	ordered    = operands{anOrdered, anOrdered | likeFirst}
	equatable  = operands{anOrdered | aRecord, anOrdered | aRecord | likeFirst}
)

const substituted = aString | aRecord | orOther

// These have names in Go, because the compiler also uses them for #, for conversions and so on.
var (
	opStrConcat = &operator{name: "!strconcat", takes: operands{aString, aString}, variadic: true, gives: stringType,
		strict: true, apply: strConcat}
	opListConcat = &operator{name: "!listconcat", takes: operands{aList | joined, aList | joined}, variadic: true,
		strict: true, simplify: writtenJoin, apply: listConcat, known: knownOutline}
	opCon = &operator{name: "!con", takes: operands{aDag, aDag}, variadic: true, gives: dagType, strict: true,
		apply: con}
	opSize = &operator{name: "!size", takes: operands{aString | aList | aDag}, gives: intType,
		simplify: writtenSize, apply: size, known: knownLength}
	opRepr = &operator{name: "!repr", takes: operands{anything}, gives: stringType, apply: repr}
	opCast = &operator{name: "!cast", takes: operands{anything}, typed: requiredType, apply: cast}
)

// These are written without a name.
var (
	opList     = &operator{eval: evalList, known: knownList}
	opDag      = &operator{eval: evalDag} // the args are index values, and the labels of some
	opBitList  = &operator{eval: bitList} // the args are pieces that cover it
	opBitSlice = &operator{eval: bitSlice}
	opSelect   = &operator{eval: selectField, print: printSelect, why: whyNotSelected} // name is the field
	opInstance = &operator{eval: instantiate, print: printInstance}                    // number is the spelling
	opElement  = &operator{takes: operands{aList, anInt}, simplify: writtenElement, apply: element, print: printIndex,
		why: whyNoElement}
	opElements = &operator{takes: operands{aList, aList}, apply: elements, print: printIndex, why: whyNoElement}
	opSpan     = &operator{takes: operands{anInt, anInt}, apply: span, print: printSpan} // first...last, as a list
)

var unnamedOperators = []*operator{
	opList, opDag, opBitList, opBitSlice, opSelect, opInstance, opElement, opElements, opSpan,
}
