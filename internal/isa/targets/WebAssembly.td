// WebAssembly has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "the operands of WebAssembly vary in length, and only LLVM's C++ reads them";
}
