// What LLVM keeps in C++ about Lanai.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["", "lanai"]> { let ByteOrder = "big"; }
