// What LLVM keeps in C++ about Hexagon.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["hexagon"]> { let CPU = "hexagonv68"; }

def : TableNamespaces<Insts, ["", "EXT_mmvec", "MustExtend"]>;

// These are halves of a word.
def : TableEncoding<Insts, ["DecoderNamespace=SUBINSN*"]> { let Decoded = false; }

// After an extender, these words are other instructions, with an absolute address.
def : TableEncoding<Insts, ["Uses=[GP]"]> { let Refused = ["0 == 0"]; }

def : TableEncoding<Insts, ["S2_allocframe"]> { let Mnemonic = "allocframe"; }
def : TableEncoding<Insts, ["L2_deallocframe"]> { let Mnemonic = "deallocframe"; }
def : TableEncoding<Insts, ["L4_return"]> { let Mnemonic = "dealloc_return"; }

// Two bits say where a packet or a loop ends. Where they are 0, the word is two short instructions.
def : TableEncoding<Insts, []> {
  bits<2> parse;
  let Inst{15...14} = parse;
  let Unless = ["parse == 0"];
}
