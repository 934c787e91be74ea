// What LLVM keeps in C++ about Sparc.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["sparc"]> { let CPU = "v8"; let ByteOrder = "big"; }
def : TableTriple<Insts, ["sparcel"]> { let CPU = "v8"; }
def : TableTriple<Insts, ["sparcv9", "sparc64"]> { let CPU = "v9"; let KeepsGeneric = true; let ByteOrder = "big"; }
// Only V8 has both byte orders.
def : TableTriple<Insts, [""]> { let When = "+v9"; let ByteOrder = "big"; }

def : TableNamespaces<Insts, ["SparcV9"]> { let When = "+v9"; }
def : TableNamespaces<Insts, ["SparcV8"]> { let When = "-v9"; }
def : TableNamespaces<Insts, ["Sparc"]>;
