// What LLVM keeps in C++ about AVR.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["avr"]>;

def : TableLayout<Insts, [[31, 16], [15, 0]]>;

def : TableNamespaces<Insts, ["AVRTiny"]> { let When = "+tinyencoding"; }
def : TableNamespaces<Insts, [""]>;

// The pointer of a load or store is 3 for X, 2 for Y and 0 for Z.
def : TableEncoding<Insts, ["PostEncoderMethod=loadStorePostEncoder"]> {
  bits<2> ptrreg;
  let Inst{12} = 1;
  let Inst{3...2} = ptrreg;
  let Unless = ["ptrreg == 1"];
  let PostEncoded = true;
}
// Plain Y and Z are those with a displacement of 0.
def : TableEncoding<Insts, ["LDRdPtr", "STPtrRr"]> { let Unless = ["ptrreg != 3"]; }
