package eval

// An operator says how a bang operator is typed and applied.
type operator struct {
	name string
	// takes lists the operands. The last optional ones may be left out, and
	// the last repeats if the operator is variadic.
	takes    []operand
	optional int
	variadic bool
	typed    typeArgument
	// gives is the type of the result. If it is nil, or there is more to check
	// than takes can say, infer does that.
	gives *Type
	infer func(c *compiler, e expr) expr
	// apply reports false if the operands do not allow a result.
	apply func(m *machine, e *expr, args []Value) (Value, bool)
}

type typeArgument uint8

const (
	noType typeArgument = iota
	optionalType
	requiredType
)

// An operand is a set of kinds of type, with bit Unset for a plain ?.
type operand uint16

const (
	anInt     operand = 1 << Int
	aString   operand = 1 << String
	aList     operand = 1 << List
	aDag      operand = 1 << Dag
	aRecord   operand = 1 << Def
	orUnset   operand = 1 << Unset
	aNumber           = anInt | 1<<Bit | 1<<Bits
	aTyped            = aNumber | aString | aList | aDag | aRecord
	anything          = aTyped | orUnset
	aKey              = anInt | aString
	anOrdered         = aNumber | aString
)

func takes(operands ...operand) []operand { return operands }

var (
	operators      [opcodes]operator
	operatorByName = map[string]opcode{}
)

// The table is filled here because its functions refer back to it.
func init() {
	two := takes(aNumber, aNumber)
	ordered, equatable := takes(anOrdered, anOrdered), takes(anOrdered|aRecord, anOrdered|aRecord)
	operators = [opcodes]operator{
		opIf:      {name: "!if", takes: takes(anything, anything, anything), infer: inferIf},
		opCond:    {name: "!cond"},
		opSwitch:  {name: "!switch"},
		opForeach: {name: "!foreach"},
		opFilter:  {name: "!filter"},
		opSort:    {name: "!sort"},
		opFoldl:   {name: "!foldl"},

		opAnd:    {name: "!and", takes: two, variadic: true, gives: intType, apply: arithmetic},
		opOr:     {name: "!or", takes: two, variadic: true, gives: intType, apply: arithmetic},
		opAdd:    {name: "!add", takes: two, variadic: true, gives: intType, apply: arithmetic},
		opMul:    {name: "!mul", takes: two, variadic: true, gives: intType, apply: arithmetic},
		opXor:    {name: "!xor", takes: two, variadic: true, gives: intType, apply: arithmetic},
		opSub:    {name: "!sub", takes: two, gives: intType, apply: arithmetic},
		opDiv:    {name: "!div", takes: two, gives: intType, apply: arithmetic},
		opShl:    {name: "!shl", takes: two, gives: intType, apply: arithmetic},
		opSra:    {name: "!sra", takes: two, gives: intType, apply: arithmetic},
		opSrl:    {name: "!srl", takes: two, gives: intType, apply: arithmetic},
		opNot:    {name: "!not", takes: takes(anything), gives: intType, apply: not},
		opLogTwo: {name: "!logtwo", takes: takes(anything), gives: intType, apply: logTwo},
		opEq:     {name: "!eq", takes: equatable, infer: inferComparison, apply: comparison},
		opNe:     {name: "!ne", takes: equatable, infer: inferComparison, apply: comparison},
		opLt:     {name: "!lt", takes: ordered, infer: inferComparison, apply: comparison},
		opLe:     {name: "!le", takes: ordered, infer: inferComparison, apply: comparison},
		opGt:     {name: "!gt", takes: ordered, infer: inferComparison, apply: comparison},
		opGe:     {name: "!ge", takes: ordered, infer: inferComparison, apply: comparison},

		opStrConcat:  {name: "!strconcat", takes: takes(aString, aString), variadic: true, gives: stringType, apply: strConcat},
		opInterleave: {name: "!interleave", takes: takes(aList, aString), infer: inferInterleave, apply: interleave},
		opSubst:      {name: "!subst", takes: takes(anything, anything, aTyped), infer: inferSubst, apply: subst},
		opSubstr:     {name: "!substr", takes: takes(aString|orUnset, anInt|orUnset, anInt|orUnset), optional: 1, gives: stringType, apply: substr},
		opFind:       {name: "!find", takes: takes(aString|orUnset, aString|orUnset, anInt|orUnset), optional: 1, gives: intType, apply: find},
		opToLower:    {name: "!tolower", takes: takes(anything), gives: stringType, apply: changeCase},
		opToUpper:    {name: "!toupper", takes: takes(anything), gives: stringType, apply: changeCase},
		opMatch:      {name: "!match", takes: takes(aString, aString), gives: bitType, apply: match},
		opRepr:       {name: "!repr", takes: takes(anything), gives: stringType, apply: repr},

		opListConcat:  {name: "!listconcat", takes: takes(aList, aList), variadic: true, apply: listConcat},
		opListRemove:  {name: "!listremove", takes: takes(aList, aList), apply: listRemove},
		opListSplat:   {name: "!listsplat", takes: takes(aTyped, anInt), infer: inferSplat, apply: listSplat},
		opListFlatten: {name: "!listflatten", takes: takes(aList), infer: inferListPart, apply: listFlatten},
		opRange:       {name: "!range", takes: takes(anInt|aList, anInt, anInt), optional: 2, infer: inferRange, apply: makeRange},
		opHead:        {name: "!head", takes: takes(aList), infer: inferListPart, apply: headOrTail},
		opTail:        {name: "!tail", takes: takes(aList), infer: inferListPart, apply: headOrTail},
		opSize:        {name: "!size", takes: takes(aString | aList | aDag), gives: intType, apply: size},
		opEmpty:       {name: "!empty", takes: takes(aString | aList | aDag), gives: intType, apply: size},
		opElement:     {apply: element},
		opElements:    {apply: elements},
		opSpan:        {apply: span},

		opCon:          {name: "!con", takes: takes(aDag, aDag), variadic: true, gives: dagType, apply: con},
		opMakeDag:      {name: "!dag", takes: takes(anything, aList|orUnset, aList|orUnset), infer: inferDag, apply: makeDag},
		opGetDagOp:     {name: "!getdagop", takes: takes(anything), typed: optionalType, infer: inferGetDagOp, apply: getDagOp},
		opSetDagOp:     {name: "!setdagop", takes: takes(aDag, aRecord), gives: dagType, apply: setDagOp},
		opGetDagOpName: {name: "!getdagopname", takes: takes(anything), gives: stringType, apply: getDagOpName},
		opSetDagOpName: {name: "!setdagopname", takes: takes(aDag, aString), gives: dagType, apply: setDagOpName},
		opGetDagArg:    {name: "!getdagarg", takes: takes(aDag, anOrdered), typed: requiredType, apply: getDagArg},
		opSetDagArg:    {name: "!setdagarg", takes: takes(anything, aKey, anything), gives: dagType, apply: setDagArg},
		opGetDagName:   {name: "!getdagname", takes: takes(aDag, aNumber), gives: stringType, apply: getDagArg},
		opSetDagName:   {name: "!setdagname", takes: takes(anything, aKey, aString|orUnset), gives: dagType, apply: setDagArg},

		opCast:        {name: "!cast", takes: takes(anything), typed: requiredType, apply: cast},
		opIsA:         {name: "!isa", takes: takes(anything), typed: requiredType, infer: inferQuery, apply: isA},
		opExists:      {name: "!exists", takes: takes(aString), typed: requiredType, infer: inferQuery, apply: exists},
		opInstances:   {name: "!instances", takes: takes(aString), optional: 1, typed: requiredType, infer: inferQuery, apply: instances},
		opInitialized: {name: "!initialized", takes: takes(anything), gives: intType, apply: initialized},
	}
	for op := range operators {
		if name := operators[op].name; name != "" {
			operatorByName[name] = opcode(op)
		}
	}
}
