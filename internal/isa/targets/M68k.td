// M68k has no decoder.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction"> {
  let OutOfReach = "the Inst of M68k is a dag, whose length varies";
}
