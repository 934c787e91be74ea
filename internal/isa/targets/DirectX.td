// DirectX has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "DXIL is bitcode, and has no machine code";
}
