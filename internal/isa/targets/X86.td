// X86 has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "LLVM works out the bytes of X86 in C++, and its records have no Inst";
}
