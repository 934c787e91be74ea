// What LLVM keeps in C++ about MIPS.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

multiclass Architectures<list<string> names, string cpu> {
  def : TableTriple<Insts, names> { let CPU = cpu; let ByteOrder = "big"; }
  def : TableTriple<Insts, !foreach(name, names, name # "el")> { let CPU = cpu; }
}
defm : Architectures<["mips", "mipseb", "mipsallegrex"], "mips32">;
defm : Architectures<["mips64", "mips64eb", "mipsn32"], "mips64">;
defm : Architectures<["mipsr6", "mipsisa32r6"], "mips32r6">;
defm : Architectures<["mips64r6", "mipsn32r6", "mipsisa64r6"], "mips64r6">;

class Namespaces<string when, list<string> names> : TableNamespaces<Insts, names> { let When = when; }
def : Namespaces<"-micromips,-mips32,-mips3", ["COP3_"]>;
def : Namespaces<"-micromips,+mips32r6,+gp64", ["Mips32r6_64r6_GP64"]>;
def : Namespaces<"-micromips,+mips32r6,+ptr64", ["Mips32r6_64r6_PTR64"]>;
def : Namespaces<"-micromips,+mips32r6", ["Mips32r6_64r6", "Mips32r6_64r6_Ambiguous", "Mips32r6_64r6_BranchZero"]>;
def : Namespaces<"-micromips,+mips2,+ptr64", ["Mips32_64_PTR64"]>;
def : Namespaces<"-micromips,+cnmips", ["CnMips"]>;
def : Namespaces<"-micromips,+cnmipsp", ["CnMipsP"]>;
def : Namespaces<"-micromips,+gp64", ["Mips64"]>;
def : Namespaces<"-micromips,+fp64", ["MipsFP64"]>;
def : Namespaces<"-micromips", ["Mips", "MipsDSP"]>;
def : Namespaces<"+micromips,+mips32r6", ["MicroMipsR6", "MicroMipsR6_Ambiguous"]>;
def : Namespaces<"+micromips", ["MicroMips"]>;
def : Namespaces<"+micromips,+fp64", ["MicroMipsFP64"]>;
def : Namespaces<"+micromips", ["MicroMipsDSP"]>;
def : Namespaces<"+mips16", [""]>;

def : TableLayout<Insts, [[31, 16], [15, 0]]> { let When = "+micromips"; }

// In release 6, branches share opcodes, and how their two registers compare tells them apart.
class Branches<list<string> names, list<string> unless>
    : TableEncoding<Insts, names # !foreach(name, names, name # "_MMR6")> {
  let Unless = unless;
}
def : Branches<["BOVC", "BNVC"], ["rs < rt"]>;
def : Branches<["BEQC", "BNEC"], ["rs == 0", "rs >= rt"]>;
def : Branches<["BEQZALC", "BNEZALC", "BLEZC", "BGTZC", "BLEZALC", "BGTZALC"], ["rt == 0"]>;
def : Branches<["BGEZC", "BLTZC", "BGEZALC", "BLTZALC"], ["rt == 0"]>;
def : Branches<["BGEC", "BLTC", "BGEUC", "BLTUC"], ["rs == 0", "rt == 0", "rs == rt"]>;
// Their words are read as the 32-bit forms.
defvar wideBranches = ["BEQC", "BNEC", "BGEC", "BLTC", "BGEUC", "BLTUC", "BLEZC", "BGTZC", "BGEZC", "BLTZC"];
def : TableEncoding<Insts, !foreach(name, wideBranches, name # "64")> { let Decoded = false; }
// These are in a namespace of the other instruction set.
def : TableEncoding<Insts, ["BLEZC_MMR6", "BGEZC_MMR6", "BGTZC_MMR6", "BLTZC_MMR6"]> {
  let DecoderNamespace = "MicroMipsR6_Ambiguous";
}

// Three encodings share each of these mnemonics, by where the bits lie.
def : TableEncoding<Insts, ["DEXTM", "DEXTU"]> { let Mnemonic = "dext"; }
def : TableEncoding<Insts, ["DINSM", "DINSU"]> { let Mnemonic = "dins"; }

// One field stands for both destinations.
def : TableEncoding<Insts, ["MOVEP_MM", "MOVEP_MMR6"]> {
  bits<3> pair;
  let Inst{9...7} = pair;
}
