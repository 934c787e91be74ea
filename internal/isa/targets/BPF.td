// What LLVM keeps in C++ about BPF.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["bpf", "bpfel", "bpf_le"]>;
def : TableTriple<Insts, ["bpfeb", "bpf_be"]> { let ByteOrder = "big"; }

// The opcode, the destination, the source, the offset and the immediate.
defvar fields = [[63, 56], [51, 48], [55, 52], [47, 32], [31, 0]];
def : TableLayout<Insts, fields>;

// The upper half of a 64-bit immediate is in a second instruction, whose other fields are zero.
def : TableLayout<Insts, fields # [[95, 64], [127, 96]]>;
def : TableEncoding<Insts, ["LD_imm64", "LD_pseudo"]> {
  bits<64> imm;
  let Size = 16;
  let Inst{127...96} = imm{63...32};
}

def : TableNamespaces<Insts, ["BPFALU32"]> { let When = "+alu32"; }
def : TableNamespaces<Insts, ["BPF"]>;
