// What LLVM keeps in C++ about Hexagon.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["hexagon"]> { let CPU = "hexagonv68"; }

def : TableNamespaces<Insts, ["", "EXT_mmvec"]>;
// These are halves of a word, or have their meaning only after an extender.
def : TableNamespaces<Insts, ["SUBINSN_A", "SUBINSN_L1", "SUBINSN_L2", "SUBINSN_S1", "SUBINSN_S2", "MustExtend"]> {
  let When = "+duplex,-duplex";
}

// Two bits say where a packet or a loop ends. Where they are 0, the word is two short instructions.
def : TableEncoding<Insts, []> {
  bits<2> parse;
  let Inst{15...14} = parse;
  let Unless = ["parse == 0"];
}
