// What LLVM keeps in C++ about C-SKY.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["csky"]> { let CPU = "generic"; }

def : TableLayout<Insts, [[31, 16], [15, 0]]>;

foreach feature = ["hi", "hf", "sf", "df"] in
  def : TableNamespaces<Insts, ["FPUV3"]> { let When = "+fpuv3_" # feature; }
def : TableNamespaces<Insts, [""]>;
