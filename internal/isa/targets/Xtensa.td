// What LLVM keeps in C++ about Xtensa.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["xtensa"]>;

// LLVM 21 has this bit wrong, and so takes some words of MOVI_N.
def : TableEncoding<Insts, ["BREAK_N"]> { let Inst{0} = 1; }
