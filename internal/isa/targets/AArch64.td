// What LLVM keeps in C++ about AArch64.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

// Instructions are little-endian even where data is not.
def : TableTriple<Insts, ["arm64e"]> { let CPU = "apple-a12"; }
def : TableTriple<Insts, ["aarch64", "aarch64_be", "aarch64_32", "arm64", "arm64_32", "arm64ec"]> {
  let CPU = "generic";
  let GenericFeatures = "+v8a";
}

def : TableNamespaces<Insts, ["", "Fallback"]>;

// Registers that an instruction does not use have a value all the same.
class PostEncoder<list<string> methods>
    : TableEncoding<Insts, !foreach(method, methods, "PostEncoderMethod=" # method)> {
  let PostEncoded = true;
}
def : PostEncoder<["fixLoadStoreExclusive<0,0>", "fixLoadStoreExclusive<0,1>"]> {
  let Inst{20...16} = 31;
  let SoftFail{20...16} = 31;
}
def : PostEncoder<["fixLoadStoreExclusive<0,0>", "fixLoadStoreExclusive<1,0>", "fixMulHigh"]> {
  let Inst{14...10} = 31;
  let SoftFail{14...10} = 31;
}
// The first is for relocations, and the second clears bits that are not set anyway.
def : PostEncoder<["fixMOVZ", "fixOneOperandFPComparison"]>;
