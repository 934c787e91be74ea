// R600 has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "the kind of an R600 word depends on the clause that it is in, and LLVM has no disassembler for it";
}
