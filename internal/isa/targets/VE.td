// What LLVM keeps in C++ about NEC's vector engine.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["ve"]> { let CPU = "generic"; }
