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
  // A processor, and changes to its features such as "+v,-c". If either is
  // given, the rows are only the defs whose Predicates hold.
  string CPU = "";
  string Features = "";

  // The DecoderNamespaces to use, in the order in which to try them. Without
  // it, all are used.
  list<string> Namespaces;

  // No field is kept as a method of Op, unless it is listed here.
  let Columns = [];

  // "little" or "big": which byte of an instruction comes first.
  string ByteOrder = "little";

  // If given, an instruction is stored as words of this many bytes, with the
  // most significant word first. ByteOrder then applies within each word.
  int WordSize;

  // Whether bit 0 of Inst is the most significant. Without it, the
  // isLittleEndianEncoding of LLVM's target decides.
  bit ReversedBits;
}

// Options for each operand with the given name.
//
//   def : TableOperand<Insts, "offset"> { let Signed = true; let Scale = 2; }
class TableOperand<InstructionTable table, string operand> {
  InstructionTable Table = table;
  string Operand = operand;

  // If given, the options are only for the instructions of this class.
  string Class = "";

  // If given, they are only for operands of this def or class in InOperandList.
  // A name in OPERAND_ is the start of that def's own OperandType.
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
}

// Words that follow an instruction if one of its operands has the given value.
// If several of these defs apply to one instruction, the first does.
//
//   def : TableTrailingWords<Insts, 255> { let Operands = ["src0", "src1"]; }
class TableTrailingWords<InstructionTable table, int value> {
  InstructionTable Table = table;
  int Value = value;

  // The names of the operands, if not all. One may be a field with a value.
  list<string> Operands = [];

  // If given, only the operands of this type count, as in a TableOperand.
  string OperandType = "";

  // If given, only the instructions of this class count.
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
