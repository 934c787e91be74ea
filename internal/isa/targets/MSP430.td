// What LLVM keeps in C++ about MSP430.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["msp430"]>;

// The namespaces are by the kind of source: a constant, an extra word, memory, and a register.
def : TableNamespaces<Insts, ["Beta", "Gamma", "Delta", "Alpha", ""]>;

// The constants are r3 in any mode, and r2 in the two indirect modes. The field has the mode above the register.
def : TableEncoding<Insts, ["I8rc", "I16rc", "I8mc", "I16mc", "II8c", "II16c"]> {
  let Unless = ["imm{3-1} != 1", "imm{3-0} == 2 && imm{5} == 0"];
}
