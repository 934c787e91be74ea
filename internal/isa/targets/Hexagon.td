// What LLVM keeps in C++ about Hexagon.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["hexagon"]> { let CPU = "hexagonv68"; }

// HVX without a version has that of the processor, and some versions bring more features.
class Implied<string when, string features> : TableTriple<Insts, ["", "hexagon"]> {
  let When = when;
  let Features = features;
}
foreach version = [60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79, 81] in
  def : Implied<"+hvx,-hvxv60,+v" # version, "+hvxv" # version>;
def : Implied<"+hvx,-hvxv60,+v68", "+hvx-qfloat">;
def : Implied<"+hvxv68", "+hvx-qfloat">;
def : Implied<"+v66,-v68", "+zreg">;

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
