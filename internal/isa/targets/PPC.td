// What LLVM keeps in C++ about PowerPC.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["powerpc", "powerpcspe", "ppc", "ppc32", "powerpc64", "ppc64", "ppu"]> {
  let ByteOrder = "big";
}
def : TableTriple<Insts, ["powerpcle", "ppcle", "ppc32le", "powerpc64le", "ppc64le"]>;

def : TableNamespaces<Insts, ["SPE"]> { let When = "+spe"; }
def : TableNamespaces<Insts, [""]>;
