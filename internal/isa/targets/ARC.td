// What LLVM keeps in C++ about ARC.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["arc"]>;

// An instruction of one or two words may be followed by a constant of two more.
def : TableLayout<Insts, [[31, 16], [15, 0]]>;
def : TableLayout<Insts, [[15, 0], [47, 32], [31, 16]]>;
def : TableLayout<Insts, [[31, 16], [15, 0], [63, 48], [47, 32]]>;

// The records leave out the high bits of the destination.
def : TableEncoding<Insts, ["COMPACT_MOV_S"]> {
  bits<5> g;
  let Inst{10...8} = g{2...0};
  let Inst{4...3} = g{4...3};
}
