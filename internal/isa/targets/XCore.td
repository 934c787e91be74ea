// XCore has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "XCore packs its operands in base 3, and only LLVM's C++ reads them";
}
