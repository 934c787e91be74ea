// Classes that declare a decoder and an encoder of machine code.

#ifndef TBLGO_INSTRUCTIONS_TD
#define TBLGO_INSTRUCTIONS_TD

include "tblgo/Tables.td"

// A table with a row for each def of the named class that has an encoding. That
// is a field `bits<n> Inst`, whose bits are 0, 1, ? or bits of other fields.
// Those fields have no value, and are the operands.
//
//   def Insts : InstructionTable<"Instruction"> { let CPU = "sifive-u74"; }
class InstructionTable<string rowClass>
    : TableOfColumns<rowClass>, TableSettings {
  // A target triple, a processor, and changes to its features such as "+v,-c",
  // as llvm-mc takes them. If one is given, the rows are only the defs whose
  // Predicates hold.
  string Triple = "";
  string CPU = "";
  string Features = "";

  // The HwMode whose encodings to take, where an instruction has EncodingInfos.
  string HwMode = "DefaultMode";

  // The DecoderNamespaces to use, in the order in which to try them. Without
  // it, the TableNamespaces decide, or else all are used.
  list<string> Namespaces;

  // No field is kept as a method of Op, unless it is listed here.
  let Columns = [];

  // "little" or "big": which byte of an instruction comes first. Without it,
  // the TableTriples decide, or else it is "little".
  string ByteOrder = "";

  // If given, an instruction is stored as words of this many bytes, with the
  // most significant word first. ByteOrder then applies within each word.
  int WordSize;

  // Whether bit 0 of Inst is the most significant. Without it, the
  // isLittleEndianEncoding of LLVM's target decides.
  bit ReversedBits;

  // If given, the reason why there can be no decoder. The table is an error.
  string OutOfReach = "";
}

// What the defs that give an InstructionTable a rule have in common.
//
// Where a rule chooses instructions or the types of operands, it does so by the
// name of a class or a def, or by the text of a field, as in "Format=Branch".
// A * at the end of that text stands for any rest, and NAME is the def's name.
class TableRule<InstructionTable table> {
  InstructionTable Table = table;

  // If given, the rule counts only with these features, as in "+thumb,-neon".
  string When = "";
}

// What it means if the table's Triple begins with one of the architectures.
// The architecture "" stands for a table without a Triple. All defs that apply
// add their features, and of the other options the first counts.
//
//   def : TableTriple<Insts, ["toy64be"]> { let ByteOrder = "big"; }
class TableTriple<InstructionTable table, list<string> architectures>
    : TableRule<table> {
  list<string> Architectures = architectures;

  // The processor, if the table names none. Unless KeepsGeneric is set, it also
  // takes the place of "generic".
  string CPU = "";
  bit KeepsGeneric = false;

  // Changes to the features, which come before the table's own. Those in
  // GenericFeatures are made only if the table names no CPU or "generic".
  string Features = "";
  string GenericFeatures = "";

  string ByteOrder = "";
}

// DecoderNamespaces to try, in this order and after those of earlier defs.
// One that is listed only by defs whose When does not hold is left out.
//
//   def : TableNamespaces<Insts, ["Thumb"]> { let When = "+thumb"; }
class TableNamespaces<InstructionTable table, list<string> namespaces>
    : TableRule<table> {
  list<string> Namespaces = namespaces;
}

// How instructions of one size are stored, if not as one number. Each field is
// its highest and its lowest bit of Inst. The fields follow each other as those
// of a C struct do, each in the table's ByteOrder.
//
//   def : TableLayout<Insts, [[31, 24], [23, 20], [19, 16], [15, 0]]>;
class TableLayout<InstructionTable table, list<list<int>> fields>
    : TableRule<table> {
  list<list<int>> Fields = fields;
}

// Changes to the encodings of some instructions, or of all if none is named.
//
//   def : TableEncoding<Insts, ["BEQC"]> { let Unless = ["rs >= rt"]; }
class TableEncoding<InstructionTable table, list<string> instructions>
    : TableRule<table> {
  list<string> Instructions = instructions;

  // Bytes that meet one of these conditions are not this instruction, and may be
  // another. A condition is comparisons of numbers, fields and bits of Inst, as
  // in "rd == 15 && Inst{21-20} != imm{1-0}".
  list<string> Unless = [];

  // Bytes of the instruction that meet one of these are no instruction at all.
  list<string> Refused = [];

  // Each bit that is set here replaces that of the instruction. It may be a bit
  // of Old, which is the instruction's own Inst, or of a new field.
  bits<128> Inst;
  bits<128> Old;

  // Where the instruction has a ?, what is built has these bits in place of 0.
  bits<128> Filler;

  // If given, these replace the instruction's own.
  int Size;
  string Mnemonic = "";
  string DecoderNamespace = "";

  // If given, whether the def is a row, whatever its isCodeGenOnly and such say.
  bit Decoded;

  // Inst now has all that the instruction's PostEncoderMethod would do. Without
  // this, an instruction that has such a method cannot be built.
  bit PostEncoded = false;
}

// Options for each operand with the given name.
//
//   def : TableOperand<Insts, "offset"> { let Signed = true; let Scale = 2; }
class TableOperand<InstructionTable table, string operand> : TableRule<table> {
  string Operand = operand;

  // If given, the options are only for these instructions.
  string Class = "";

  // If given, they are only for operands that InOperandList gives this type.
  // "OPERAND_X" is short for "OperandType=OPERAND_X*".
  string OperandType = "";

  // If given, the only values that the operand can have. Bytes with another are
  // not this instruction.
  list<int> Values;

  // The highest bit of the field is the sign.
  bit Signed = false;

  // What the lowest bit that is encoded is worth.
  int Scale;

  // The name of a table with a ValueField. The operand has that table's type.
  string TypeOf = "";

  // The options below change only the operand's assembly text. For them, an
  // empty name stands for any operand. Several defs may apply to one operand:
  // the first with Formats counts, the first with Bits, the first that says how
  // to print a number, and the names of that one and of those before it.

  // How to print a number: "%d", "%+d" or "%#x".
  string Print = "";

  // With any of these, the number is not the operand's value. It is its field,
  // with the highest bit as its sign, times a scale, plus an offset.
  bit PrintSigned = false;
  int PrintScale;
  int PrintOffset;

  // The name of each value of the field, from 0 on, or ? for none.
  list<string> Names;

  // The name of each register of the operand's class, made from its fields, as
  // in "%$AsmName". Of a list such as AltNames, the first element is printed.
  string NameFormat = "";

  // The defs to name in place of those: a RegisterClass or a class, and then any
  // tests, as in ["SysReg", "isAltName=0"]. Each has an HWEncoding or Encoding.
  list<string> NamesOf;

  // Text around the operand, in which ${0}, ${1} and so on are its parts. The
  // first counts that leaves out no part other than zero.
  list<string> Formats;

  // For each part, the bits to take in place of the operand's own field, as in
  // ["addr{20-16}", "addr{15-0}"] or ["size, position"].
  list<string> Bits;
}

// Words that follow an instruction if one of its operands has the given value.
// If several of these defs apply to one instruction, the first does.
//
//   def : TableTrailingWords<Insts, 255> { let Operands = ["src0", "src1"]; }
class TableTrailingWords<InstructionTable table, int value> : TableRule<table> {
  int Value = value;

  // The names of the operands, if not all. One may be a field with a value.
  list<string> Operands = [];

  // If given, only the operands of this type count, as in a TableOperand.
  string OperandType = "";

  // If given, only these instructions count.
  string Class = "";

  // An instruction that has one of these operands does not count.
  list<string> Unless = [];

  // The name of each word, as one more operand, and the bytes in each.
  list<string> Words = ["literal"];
  int Size = 4;

  // The highest bit of each word is its sign.
  bit Signed = false;
}

#endif // TBLGO_INSTRUCTIONS_TD
