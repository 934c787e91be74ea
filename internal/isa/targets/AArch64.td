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
def : PostEncoder<["fixLoadStoreExclusive<0,0>", "fixLoadStoreExclusive<0,1>"]> { let Filler{20...16} = 31; }
def : PostEncoder<["fixLoadStoreExclusive<0,0>", "fixLoadStoreExclusive<1,0>", "fixMulHigh"]> {
  let Filler{14...10} = 31;
}
// The first is for relocations, and the second clears bits that are not set anyway.
def : PostEncoder<["fixMOVZ", "fixOneOperandFPComparison"]>;

// These are RPRFM.
def : TableEncoding<Insts, ["PRFMroW", "PRFMroX"]> { let Unless = ["Rt >= 24"]; }

// Only some fields of PSTATE have a name. The other words are a plain MSR.
class Named<string instruction, list<int> fields> : TableEncoding<Insts, [instruction]> {
  let Unless = [!interleave(!foreach(number, fields, "pstatefield != " # number), " && ")];
}
def : Named<"MSRpstateImm4", [3, 4, 5, 25, 26, 28, 30, 31]>;
def : Named<"MSRpstateImm1", [8, 72]>;
def : Named<"MSRpstatesvcrImm1", [1, 2, 3]>;
class NamedWith<string feature, int number> : TableEncoding<Insts, ["MSRpstateImm4", "MSRpstateImm1"]> {
  let When = "-" # feature;
  let Unless = ["pstatefield == " # number];
}
def : NamedWith<"uaops", 3>;
def : NamedWith<"pan", 4>;
def : NamedWith<"nmi", 8>;
def : NamedWith<"ssbs", 25>;
def : NamedWith<"dit", 26>;
def : NamedWith<"mte", 28>;
