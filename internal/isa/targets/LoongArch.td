// What LLVM keeps in C++ about LoongArch.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["loongarch32"]> { let CPU = "generic-la32"; }
def : TableTriple<Insts, ["loongarch64"]> { let CPU = "generic-la64"; }

// Assembly text.

class Text<string type> : TableOperand<Insts, ""> { let OperandType = type; }
class Number<string method> : Text<"DecoderMethod=" # method> { let Print = "%d"; }

foreach type = ["RegisterClass", "PrintMethod=printAtomicMemOp"] in
  def : Text<type> { let NameFormat = "$$$AltNames"; }

foreach width = [5, 8, 12, 13, 16, 20] in
  def : Number<"decodeSImmOperand<" # width # ">"> { let PrintSigned = true; }
foreach size = [[8, 1], [11, 1], [8, 2], [10, 2], [14, 2], [16, 2], [21, 2], [26, 2], [8, 3], [9, 3]] in
  def : Number<"decodeSImmOperand<" # size[0] # ", " # size[1] # ">"> {
    let PrintSigned = true;
    let PrintScale = !shl(1, size[1]);
  }
def : Number<"decodeUImmOperand<2, 1>"> { let PrintOffset = 1; }
def : Number<"decodeUImmOperand<12>">;
foreach width = !range(1, 9) # [14, 15] in
  def : Text<"uimm" # width> { let Print = "%d"; }
