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

// Assembly text.

class Text<string type, string instructions = ""> : TableOperand<Insts, ""> {
  let OperandType = type;
  let Class = instructions;
}
class Number<string type, int scale = 1, int offset = 0> : Text<type> {
  let PrintScale = scale;
  let PrintOffset = offset;
}
class SignedNumber<string type, int scale = 1, int offset = 0> : Number<type, scale, offset> { let PrintSigned = true; }
class Numbers<string type, list<int> values> : Text<type> { let Names = !foreach(n, values, !cast<string>(n)); }
class Registers<string type, list<string> names> : Text<type> { let Names = !foreach(name, names, "$" # name); }

def : Registers<"GPRMM16OpndMoveP", ["zero", "17", "2", "3", "16", "18", "19", "20"]>;
let Bits = ["pair"] in {
  def : Registers<"GPRMM16OpndMovePPairFirst", ["5", "5", "6", "4", "4", "4", "4", "4"]>;
  def : Registers<"GPRMM16OpndMovePPairSecond", ["6", "7", "7", "21", "22", "5", "6", "7"]>;
}
def : Registers<"ptr_gp_rc", ["gp"]>;
def : Registers<"ptr_sp_rc", ["sp"]>;
def : Text<"", "NAME=CRC32*"> { let Operand = "rd"; let Bits = ["rt"]; }
let NameFormat = "$$$AsmName" in {
  def : Text<"AFGR64Opnd"> { let NamesOf = ["FGR32"]; }
  foreach type = ["RegisterOperand", "RegisterClass"] in
    def : Text<type>;
  foreach type = ["ptr_rc", "PtrRC"] in
    def : Text<type> { let NamesOf = ["GPR32"]; }
  def : Text<"ptr_gpr16mm_rc"> { let NamesOf = ["GPRMM16"]; }
}

// A list has the first few of the saved registers, and perhaps $ra.
defvar Saved = ["$16", "$17", "$18", "$19", "$20", "$21", "$22", "$23", "$fp"];
class SavedList<int count, bit ra> {
  string Text = !interleave(!foreach(i, !range(count), Saved[i]) # !if(ra, ["$ra"], []<string>), ", ");
}
def : Text<"reglist16"> { let Names = !foreach(count, !range(1, 5), SavedList<count, true>.Text); }
def : Text<"reglist"> {
  let Names = [?] # !foreach(count, !range(1, 10), SavedList<count, false>.Text) # [?, ?, ?, ?, ?, ?] #
              !foreach(count, !range(10), SavedList<count, true>.Text);
}

// One field holds the base and the offset of an address.
def : Text<"PrintMethod=printMemOperand"> { let Formats = ["${1}(${0})"]; }
def : Text<"NAME=mem_mm_4*", "DecoderMethod=DecodeMemMMImm4"> { let Bits = ["addr{6-4}", "addr{3-0}"]; }
def : Text<"mem_mm_4sp"> { let Bits = ["", "addr{3-0}"]; }
def : Text<"mem_mm_sp_imm5_lsl2"> { let Bits = ["", "offset{4-0}"]; }
def : Text<"mem_mm_gp_simm7_lsl2"> { let Bits = ["", "offset{6-0}"]; }
def : Text<"PrintMethod=printMemOperand"> { let Bits = ["addr{20-16}", "addr{15-0}"]; }
def : Numbers<"simm4", !range(15) # [-1]> { let Class = "LBU16_MM"; }
class ShortOffset<string instructions, int scale> : Number<"simm4", scale> { let Class = "NAME=" # instructions; }
def : ShortOffset<"SB16_*", 1>;
def : ShortOffset<"LHU16_*", 2>;
def : ShortOffset<"SH16_*", 2>;
def : ShortOffset<"LW16_*", 4>;
def : ShortOffset<"SW16_*", 4>;
def : Number<"simm5", 4> { let Operand = "offset1"; }
def : Number<"uimm8", 4> { let Operand = "addr1"; }
def : Number<"simm7_lsl2", 4>;
foreach shift = 1...3 in
  def : SignedNumber<"simm10_lsl" # shift, !shl(1, shift)>;

// Most branches count from the instruction after them.
foreach type = ["brtarget", "brtarget21", "brtarget21_mm", "brtarget26", "brtarget_lsl2_mm"] in
  def : SignedNumber<type, 4, 4>;
foreach type = ["brtarget_mm", "brtargetr6"] in
  def : SignedNumber<type, 2, 4>;
foreach type = ["brtarget1SImm16", "brtarget7_mm", "brtarget10_mm", "brtarget26_mm"] in
  def : SignedNumber<type, 2>;
foreach type = ["jmptarget", "calltarget"] in {
  def : Number<type, 4>;
  def : Number<type # "_mm", 2>;
}

// The size of an inserted field is encoded as its last bit.
class FieldSize<string type, int least> : Text<type> {
  let Bits = ["size, pos"];
  let Names = !foreach(n, !range(1024), !cast<string>(!add(!sub(!srl(n, 5), !and(n, 31)), least)));
}
def : FieldSize<"uimm_range_2_64", 33>;
def : FieldSize<"uimm5_inssize_plus1", 1>;

def : Numbers<"uimm4_andi", [128, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63, 64, 255, 32768, 65535]>;
def : Numbers<"simm3_lsa2", [1, 4, 8, 12, 16, 20, 24, -1]>;
def : Numbers<"li16_imm", !range(127) # [-1]>;
def : Numbers<"uimm3_shift", [8] # !range(1, 8)>;
def : Numbers<"uimmz", [0]>;
def : Numbers<"simm9_addiusp", [1024, 1028] # !range(8, 1024, 4) # !range(-1024, -8, 4) # [-1032, -1028]>;
def : SignedNumber<"simm18_lsl3", 8>;
foreach type = ["simm19_lsl2", "simm23_lsl2"] in
  def : SignedNumber<type, 4>;
foreach type = ["uimm5_lsl2", "uimm6_lsl2"] in
  def : Number<type, 4>;
foreach type = ["simm4", "simm6", "simm9", "simm10", "simm10_64", "simm11", "simm12", "simm16", "simm16_64",
                "simm16_relaxed", "vsplat_simm5", "vsplat_simm10"] in
  def : SignedNumber<type>;
foreach type = ["calloffset16", "jmpoffset16"] in
  def : Number<type>;
foreach size = [[2, 1], [5, 1], [6, 1], [5, 32], [5, 33]] in
  def : Number<"PrintMethod=printUImm<" # size[0] # ", " # size[1] # ">", 1, size[1]>;
foreach width = !range(1, 9) # [10, 16, 20] in
  def : Number<"PrintMethod=printUImm<" # width # ">">;
