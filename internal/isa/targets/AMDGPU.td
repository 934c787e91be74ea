// What LLVM keeps in C++ about AMD's GPUs.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["amdgcn"]>;
// Without a wave size, a GPU has that of its generation.
let Architectures = ["", "amdgcn"] in {
  def : TableTriple<Insts, []> { let When = "+gfx10-insts,-wavefrontsize64"; let Features = "+wavefrontsize32"; }
  def : TableTriple<Insts, []> { let When = "-gfx10-insts,-wavefrontsize32"; let Features = "+wavefrontsize64"; }
}

// Since LLVM 22, all of gfx11 names the halves of registers.
def : TableTriple<Insts, ["amdgcn"]> { let When = "+gfx11"; let Features = "+real-true16"; }

class Namespaces<string when, list<string> names> : TableNamespaces<Insts, names> { let When = when; }
def : Namespaces<"+gfx10_b-encoding", ["GFX10_B"]>;
def : Namespaces<"+unpacked-d16-vmem", ["GFX80_UNPACKED"]>;
def : Namespaces<"+gfx950-insts", ["GFX950"]>;
def : Namespaces<"+fma-mix-insts,-gfx10-insts", ["GFX9_DL"]>;
def : Namespaces<"+gfx940-insts", ["GFX940"]>;
def : Namespaces<"+gfx90a-insts", ["GFX90A"]>;
def : Namespaces<"+gcn3-encoding", ["GFX8"]>;
def : Namespaces<"+gfx9", ["GFX9"]>;
def : Namespaces<"+gfx10", ["GFX10"]>;
def : Namespaces<"+gfx1250-insts", ["GFX1250", "GFX1250_FAKE16"]>;
def : Namespaces<"+gfx12", ["GFX12", "GFX12_FAKE16", "GFX12W64"]>;
def : Namespaces<"+gfx11", ["GFX11", "GFX11_FAKE16", "GFX11W64"]>;
def : Namespaces<"+sea-islands", ["GFX7", "GFX6GFX7"]>;
def : Namespaces<"+southern-islands", ["GFX6", "GFX6GFX7"]>;
def : Namespaces<"", ["AMDGPU"]>;

// Some values of the first source mark the longer forms: DPP8, SDWA and DPP. These conditions
// find that source in VOP1, VOP2 and VOPC, and then in VOP3 and VOP3P.
defvar markers = [233, 234, 249, 250];
def : TableEncoding<Insts, ["Size=4"]> {
  let Unless = !foreach(marker, markers, "Inst{31} == 0 && Inst{8-0} == " # marker);
}
foreach format = ["0b110101", "0b110011"] in
  def : TableEncoding<Insts, ["Size=8"]> {
    let When = "+gfx1250-insts";
    let Unless = !foreach(marker, markers, "Inst{31-26} == " # format # " && Inst{40-32} == " # marker);
  }
def : TableOperand<Insts, "fi"> { let OperandType = "Dpp8FI"; let Values = [233, 234]; }

// This value marks the form of a flat instruction that has no scalar address.
def : TableEncoding<Insts, ["FLAT=1"]> { let Unless = ["saddr == 127"]; }

// A source of 255 is a literal that follows. An instruction that has a literal of its own uses that,
// and in SDWA the value is a register.
foreach type = ["OPERAND_REG_IMM", "OPERAND_REG_INLINE"] in {
  def : TableTrailingWords<Insts, 255> { let OperandType = type; let Unless = ["imm", "src0_sel"]; }
  def : TableTrailingWords<Insts, 254> {
    let When = "+64-bit-literals";
    let OperandType = type;
    let Unless = ["imm", "src0_sel"];
    let Size = 8;
  }
}

// More addresses may follow an image instruction.
foreach n = 1...3 in
  def : TableTrailingWords<Insts, n> {
    let When = "+gfx10";
    let Operands = ["nsa"];
    let Words = !foreach(i, !range(n), "addr" # i);
  }
def : TableTrailingWords<Insts, 1> { let When = "+gfx11"; let Operands = ["nsa"]; let Words = ["addr0"]; }

// Bits that have no operand are op_sel_hi in a packed instruction, and the register exec in V_CMPX.
def : TableEncoding<Insts, ["NAME=V_MFMA_SCALE_*"]> { let Filler{14} = 0; }
def : TableEncoding<Insts, ["VOP3P=1", "VOP3P_Real", "V_ACCVGPR_READ_B32_vi", "V_ACCVGPR_WRITE_B32_vi"]> {
  let Filler{60, 59, 14} = 0b111;
}
def : TableEncoding<Insts, ["NAME=V_CMPX_*"]> { let When = "+gfx10-insts"; let Filler{7...0} = 126; }

// LLVM 21 lacks two bits of the cache policy that gfx1250 uses: nv and scale_offset.
let When = "+gfx12" in {
  def : TableEncoding<Insts, ["VFLAT_Real"]> { bits<12> cpol; let Inst{48, 7} = cpol{11, 5}; }
  def : TableEncoding<Insts, ["SMEM_Real_Load_gfx12"]> { bits<12> cpol; let Inst{56, 20} = cpol{11, 5}; }
  def : TableEncoding<Insts, ["VBUFFER_Real"]> { bits<12> cpol; let Inst{7} = cpol{5}; }
}
