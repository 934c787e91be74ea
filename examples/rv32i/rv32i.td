// The base integer instructions of 32-bit RISC-V.

include "tblgo/Instructions.td"

// An integer register.
class Reg<int number> {
  string Name = "x" # number;
  bits<5> Number = number;
}
foreach i = 0...31 in
  def X#i : Reg<i>;

class Inst32<string asm, bits<7> opcode> {
  bits<32> Inst;
  let Inst{6-0} = opcode;
  string AsmString = asm;
}

class R<string m, bits<7> f7, bits<3> f3> : Inst32<m # " $rd, $rs1, $rs2", 0x33> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  let Inst{31-7} = { f7, rs2, rs1, f3, rd };
}

class IBase<string asm, bits<3> f3, bits<7> op> : Inst32<asm, op> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  let Inst{31-7} = { imm, rs1, f3, rd };
}

class I<string m, bits<3> f3> : IBase<m # " $rd, $rs1, $imm", f3, 0x13>;

class L<string m, bits<3> f3, bits<7> op = 3> : IBase<m # " $rd, ${imm}(${rs1})", f3, op>;

class Sh<string m, bits<7> f7, bits<3> f3> : Inst32<m # " $rd, $rs1, $shamt", 0x13> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> shamt;
  let Inst{31-7} = { f7, shamt, rs1, f3, rd };
}

class S<string m, bits<3> f3> : Inst32<m # " $rs2, ${imm}(${rs1})", 0x23> {
  bits<5> rs2;
  bits<5> rs1;
  bits<12> imm;
  let Inst{31-7} = { imm{11-5}, rs2, rs1, f3, imm{4-0} };
}

class B<string m, bits<3> f3> : Inst32<m # " $rs1, $rs2, $imm", 0x63> {
  bits<5> rs1;
  bits<5> rs2;
  bits<13> imm;
  let Inst{31-7} = { imm{12}, imm{10-5}, rs2, rs1, f3, imm{4-1}, imm{11} };
}

class U<string m, bits<7> op> : Inst32<m # " $rd, $uimm", op> {
  bits<5> rd;
  bits<20> uimm;
  let Inst{31-7} = { uimm, rd };
}

def LUI : U<"lui", 0x37>;
def AUIPC : U<"auipc", 0x17>;

class J : Inst32<"jal $rd, $imm", 0x6f> {
  bits<5> rd;
  bits<21> imm;
  let Inst{31-7} = { imm{20}, imm{10-1}, imm{11}, imm{19-12}, rd };
}
def JAL : J;
def JALR : L<"jalr", 0, 0x67>;
def BEQ : B<"beq", 0>;
def BNE : B<"bne", 1>;
def BLT : B<"blt", 4>;
def BGE : B<"bge", 5>;
def BLTU : B<"bltu", 6>;
def BGEU : B<"bgeu", 7>;
def LB : L<"lb", 0>;
def LH : L<"lh", 1>;
def LW : L<"lw", 2>;
def LBU : L<"lbu", 4>;
def LHU : L<"lhu", 5>;
def SB : S<"sb", 0>;
def SH : S<"sh", 1>;
def SW : S<"sw", 2>;
def ADDI : I<"addi", 0>;
def SLTI : I<"slti", 2>;
def SLTIU : I<"sltiu", 3>;
def XORI : I<"xori", 4>;
def ORI : I<"ori", 6>;
def ANDI : I<"andi", 7>;
def SLLI : Sh<"slli", 0, 1>;
def SRLI : Sh<"srli", 0, 5>;
def SRAI : Sh<"srai", 0x20, 5>;
def ADD : R<"add", 0, 0>;
def SUB : R<"sub", 0x20, 0>;
def SLL : R<"sll", 0, 1>;
def SLT : R<"slt", 0, 2>;
def SLTU : R<"sltu", 0, 3>;
def XOR : R<"xor", 0, 4>;
def SRL : R<"srl", 0, 5>;
def SRA : R<"sra", 0x20, 5>;
def OR : R<"or", 0, 6>;
def AND : R<"and", 0, 7>;
def ECALL : Inst32<"ecall", 0x73> { let Inst{31-7} = 0; }
def EBREAK : Inst32<"ebreak", 0x73> { let Inst{31-7} = 0x2000; }


def RegInfo : TableOf<"Reg"> { let ValueField = "Number"; }
def Insts : InstructionTable<"Inst32">;

foreach name = ["rd", "rs1", "rs2"] in
  def : TableOperand<Insts, name> { let TypeOf = "RegInfo"; }
def : TableOperand<Insts, "imm"> { let Signed = true; }

// Branches and jumps do not encode bit 0 of their offset.
foreach format = ["B", "J"] in
  def : TableOperand<Insts, "imm"> { let Scale = 2; let Class = format; }
