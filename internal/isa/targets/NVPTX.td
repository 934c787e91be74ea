// NVPTX has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "PTX is text, and has no machine code";
}
