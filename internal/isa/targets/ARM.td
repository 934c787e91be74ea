// What LLVM keeps in C++ about ARM and Thumb.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

// An architecture is "arm" or "thumb", then a version, with "eb" before or after that for big-endian data.
class Architectures<list<string> sets, list<string> versions> {
  list<string> Names = !listflatten(!foreach(set, sets, !listflatten(!foreach(version, versions,
    [set # version, set # "eb" # version, set # version # "eb"]))));
}
multiclass Version<string feature, list<string> spellings> {
  def : TableTriple<Insts, Architectures<["arm"], spellings>.Names> { let GenericFeatures = feature; }
  def : TableTriple<Insts, Architectures<["thumb"], spellings>.Names> {
    let GenericFeatures = feature;
    let Features = "+thumb-mode,+v4t";
  }
}
defm : Version<"", [""]>;
foreach version = ["v4", "v4t", "v5tej", "v6t2", "v7ve", "v7k", "v7s"] in
  defm : Version<"+arm" # version, [version]>;
defm : Version<"+armv5t", ["v5", "v5t"]>;
defm : Version<"+armv5te", ["v5e", "v5te"]>;
defm : Version<"+armv6", ["v6", "v6j"]>;
defm : Version<"+armv6k", ["v6k", "v6hl"]>;
defm : Version<"+armv6kz", ["v6kz", "v6z", "v6zk"]>;
defm : Version<"+armv6-m", ["v6m", "v6sm"]>;
defm : Version<"+armv7-a", ["v7", "v7a", "v7l", "v7hl"]>;
defm : Version<"+armv7-r", ["v7r"]>;
defm : Version<"+armv7-m", ["v7m"]>;
defm : Version<"+armv7e-m", ["v7em"]>;
defm : Version<"+armv8-a", ["v8", "v8a", "v8l"]>;
defm : Version<"+armv9-a", ["v9", "v9a"]>;
foreach major = [8, 9] in
  foreach minor = 1...9 in
    defm : Version<"+armv" # major # "." # minor # "-a", ["v" # major # "." # minor # "a"]>;
defm : Version<"+armv8-r", ["v8r"]>;
defm : Version<"+armv8-m.base", ["v8m.base"]>;
defm : Version<"+armv8-m.main", ["v8m.main"]>;
defm : Version<"+armv8.1-m.main", ["v8.1m.main"]>;
def : TableTriple<Insts, ["xscale", "xscaleeb"]> { let GenericFeatures = "+xscale"; }

// Instructions are little-endian even where data is not, unless a feature says otherwise.
def : TableTriple<Insts, !listflatten(!foreach(triple, !instances<TableTriple>(), triple.Architectures)) # [""]> {
  let When = "+big-endian-instructions";
  let ByteOrder = "big";
}

defvar arm = "-thumb-mode";
defvar thumb = "+thumb-mode";

def : TableLayout<Insts, [[31, 16], [15, 0]]> { let When = thumb; }

class Namespaces<string when, list<string> names> : TableNamespaces<Insts, names> { let When = when; }
def : Namespaces<arm, ["ARM", "VFP", "VFPV8", "NEONData", "NEONLoadStore", "NEONDup", "v8NEON", "v8Crypto", "CoProc"]>;
def : Namespaces<thumb, ["Thumb", "ThumbSBit", "MVE", "Thumb2", "VFP", "VFPV8", "NEONDup", "NEONLoadStore", "NEONData",
                         "v8Crypto", "v8NEON", "Thumb2CDE", "Thumb2CoProc"]>;

class Unless<list<string> instructions, list<string> conditions> : TableEncoding<Insts, instructions> {
  let Unless = conditions;
}

// The records have the ARM encodings of floating point and NEON. Those of Thumb differ in their first byte.
def : TableEncoding<Insts, ["PostEncoderMethod=NEONThumb2*", "PostEncoderMethod=VFPThumb2*"]> {
  let PostEncoded = true;
}
let When = thumb in {
  def : TableEncoding<Insts, ["DecoderNamespace=NEONData", "DecoderNamespace=v8Crypto"]> {
    let Inst{31...24} = { 1, 1, 1, Old{24}, 1, 1, 1, 1 };
  }
  def : TableEncoding<Insts, ["DecoderNamespace=NEONLoadStore"]> { let Inst{27...24} = 0b1001; }
  def : TableEncoding<Insts, ["DecoderNamespace=v8NEON"]> { let Inst{27...26} = 0b11; }
  def : Unless<["DecoderNamespace=VFP", "DecoderNamespace=NEONDup"], ["Inst{31-28} != 14"]>;
}

// The condition 15 marks other instructions, and so does 14 in a Thumb branch.
def : Unless<[], ["p == 15"]>;
def : Unless<["tBcc", "t2Bcc"], ["p == 14"]>;

// Coprocessors 10 and 11 are floating point and NEON, and a feature gives each of the first eight to CDE.
def : Unless<[], ["cop{3-1} == 5"]>;
foreach n = 0...7 in
  def : Unless<["DecoderNamespace=Thumb2CDE"], ["coproc == " # n]> { let When = "-cdecp" # n; }

// A Thumb load whose base is pc is that of a literal.
def : Unless<["DecoderMethod=DecodeT2LoadShift", "DecoderMethod=DecodeT2LoadImm*", "DecoderMethod=DecodeT2LoadT",
              "DecoderMethod=DecodeT2LdStPre"], ["Inst{19-16} == 15"]>;
def : Unless<["t2LDRHpci", "t2LDRSHpci"], ["Rt == 15"]>;

// Sums with pc are read as sums, apart from those of Thumb that are not pc - 0.
def : TableEncoding<Insts, ["ADR"]> { let Decoded = false; }
def : Unless<["t2ADR"], ["addr == 0x1000"]>;

// A conversion with too many fraction bits is a move of an immediate.
def : Unless<["DecoderMethod=DecodeVCVTD", "DecoderMethod=DecodeVCVTQ"], ["Inst{21} == 0"]>;

def : Unless<["BX"], ["dst == 14"]>;
def : Unless<["CPS2p", "CPS3p", "t2CPS2p", "t2CPS3p"], ["imod < 2"]>;

// MVE puts other instructions where a pair would end in sp or pc, and where a comparison would be unsigned.
def : Unless<["DecoderNamespace=MVE"], ["RdaHi{3-1} >= 6"]>;
def : Unless<["NAME=MVE_VCMPf*", "NAME=MVE_VPTv8f16*", "NAME=MVE_VPTv4f32*"], ["fc{2-1} == 1"]>;
