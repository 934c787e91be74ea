// What LLVM keeps in C++ about LoongArch.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["loongarch32"]> { let CPU = "generic-la32"; }
def : TableTriple<Insts, ["loongarch64"]> { let CPU = "generic-la64"; }
