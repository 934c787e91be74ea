// What LLVM keeps in C++ about Xtensa.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["xtensa"]>;
