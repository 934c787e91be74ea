// Each «a¦b» is a choice. The property test draws one text, and then edits some choices.
include "tblgo/Instructions.td"
class Code<bits<4> opcode> { bits<4> «to; bits<4> r;¦r; bits<4> to;» bits<16> Inst = { «r, to¦to, r¦r, to{0-3}», «0b0000¦?, 0b000», opcode }; bit Jumps = «0¦1»; }
def «MOVE¦COPY» : Code<«1¦2»> { «¦string AsmString = "mv $r";¦bits<16> SoftFail = 0x10;» }
«¦def JUMP : Code<3>;¦def JUMP : Code<3> { string DecoderNamespace = "Late"; }»
def Codes : InstructionTable<"Code"> { «¦let ByteOrder = "big";¦let WordSize = 1;¦let ReversedBits = true;» «¦let Columns = ["Jumps"];» }
«¦def : TableOperand<Codes, "to"> { let Signed = true; }¦def : TableOperand<Codes, "to"> { let Scale = 2; }¦def : TableOperand<Codes, "to"> { let Values = [1, 2]; }»
«¦def : TableTrailingWords<Codes, 15> { let Operands = ["r"]; }¦def : TableTrailingWords<Codes, 14> { let Operands = ["r"]; }¦def : TableTrailingWords<Codes, 14> { let Operands = ["r"]; let Size = 2; }»
