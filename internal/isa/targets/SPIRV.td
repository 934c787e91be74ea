// SPIR-V has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "the instructions of SPIR-V vary in length, and only LLVM's C++ writes them";
}
