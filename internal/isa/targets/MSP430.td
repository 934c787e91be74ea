// What LLVM keeps in C++ about MSP430.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["msp430"]>;

// The namespaces are by the kind of source: a constant, an extra word, memory, and a register.
def : TableNamespaces<Insts, ["Beta", "Gamma", "Delta", "Alpha", ""]>;
