// What LLVM keeps in C++ about PowerPC.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["powerpc", "powerpcspe", "ppc", "ppc32", "powerpc64", "ppc64", "ppu"]> {
  let ByteOrder = "big";
}
def : TableTriple<Insts, ["powerpcle", "ppcle", "ppc32le", "powerpc64le", "ppc64le"]>;

def : TableNamespaces<Insts, ["SPE"]> { let When = "+spe"; }
def : TableNamespaces<Insts, [""]>;

// Only Book E has this instruction. POWER gives its words another meaning.
def : TableEncoding<Insts, ["TLBILX"]> { let When = "-booke"; let Refused = ["0 == 0"]; }

// Assembly text.

class Text<string type> : TableOperand<Insts, ""> { let OperandType = type; }
class Number<string type, int scale = 1> : Text<type> { let PrintScale = scale; }
class SignedNumber<string type, int scale = 1> : Number<type, scale> { let PrintSigned = true; }

// Embedded processors have the hint of a cache touch first.
foreach touch = ["DCBT", "DCBTST"] in
  let When = "+booke", Class = touch in {
    def : Text<"memrr"> { let Bits = ["TH", "RA"]; }
    def : Text<"u5imm"> { let Bits = ["RB"]; }
  }

// Registers are written as numbers. A pair has that of its first.
def : Number<"vsrprc", 2>;
foreach type = ["RegisterOperand", "ptr_rc_nor0", "ptr_rc_idx", "memr", "i1imm", "i32imm"] in
  def : Number<type>;
foreach method = ["printU*", "printImmZeroOperand", "printcrbitm"] in
  def : Number<"PrintMethod=" # method>;
def : SignedNumber<"PrintMethod=printS*">;

def : Text<"PrintMethod=printMemRegImm*"> { let Formats = ["${0}(${1})"]; }
def : Text<"PrintMethod=printMemRegReg"> { let Formats = ["${0}, ${1}"]; }
def : Text<"memr"> { let Formats = ["${0}"]; }
foreach type = ["dispRI", "dispRI34", "dispRI34_pcrel"] in
  def : SignedNumber<type>;
def : SignedNumber<"dispRIX", 4>;
def : SignedNumber<"dispRIX16", 16>;
def : Number<"dispRIHash", 8> { let PrintOffset = -512; }
foreach scale = [2, 4, 8] in
  def : Number<"dispSPE" # scale, scale>;

def : SignedNumber<"PrintMethod=printBranchOperand", 4> { let Print = "%+d"; let Formats = [".${0}"]; }
def : SignedNumber<"PrintMethod=printAbsBranchOperand", 4> { let Print = "%#x"; }
