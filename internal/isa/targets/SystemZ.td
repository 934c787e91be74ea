// What LLVM keeps in C++ about SystemZ.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["", "s390x", "systemz"]> { let ByteOrder = "big"; }
