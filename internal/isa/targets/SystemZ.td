// What LLVM keeps in C++ about SystemZ.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["", "s390x", "systemz"]> { let ByteOrder = "big"; }

// Assembly text.

class Text<string type> : TableOperand<Insts, ""> { let OperandType = type; }
class Address<string method, list<string> formats> : Text<"PrintMethod=print" # method # "AddrOperand"> {
  let Formats = formats;
}

// In an address, register 0 stands for none.
foreach type = ["ADDR32", "ADDR64"] in
  def : Text<type> { let Names = ["0"]; }
def : Text<"RegisterOperand"> { let NameFormat = "%$AsmName"; }

// The parts are a base, a displacement, and an index or a length.
def : Address<"BD", ["${1}", "${1}(${0})"]>;
foreach method = ["BDX", "LXA"] in
  def : Address<method, ["${1}", "${1}(${0})", "${1}(${2},${0})"]>;
foreach method = ["BDL", "BDR"] in
  def : Address<method, ["${1}(${2})", "${1}(${2},${0})"]>;
def : Address<"BDV", ["${1}(${2},${0})"]>;

foreach type = ["PrintMethod=printU*", "NAME=disp12imm*"] in
  def : Text<type> { let Print = "%d"; }
foreach type = ["PrintMethod=printS*", "NAME=disp20imm*"] in
  def : Text<type> { let PrintSigned = true; }
foreach type = ["len4imm64", "len8imm64"] in
  def : Text<type> { let PrintOffset = 1; }
def : Text<"PrintMethod=printPCRel*"> { let PrintSigned = true; let PrintScale = 2; }
