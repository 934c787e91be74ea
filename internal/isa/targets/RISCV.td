// What LLVM keeps in C++ about RISC-V.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

// Instructions are little-endian even where data is not.
def : TableTriple<Insts, ["riscv32", "riscv32be"]> { let CPU = "generic-rv32"; }
def : TableTriple<Insts, ["riscv64", "riscv64be"]> { let CPU = "generic-rv64"; }

// The namespaces of vendors are not listed, so they come first.
def : TableNamespaces<Insts, ["Zicfiss", "", "RV32Only", "Zfinx", "ZdinxRV32Only", "ZcOverlap"]>;

// LLVM 22 dropped these special cases of a shift and of SLTI.
def : TableEncoding<Insts, ["C_SLLI64_HINT", "C_SRLI64_HINT", "C_SRAI64_HINT", "QCISim_NONE", "QCISim_RS1",
                            "QC_PSYSCALLI", "QC_PPUTCI"]> {
  let Decoded = false;
}

// Assembly text.

class Text<string type> : TableOperand<Insts, ""> { let OperandType = type; }
class Named<string method, list<string> names> : Text<"PrintMethod=" # method> { let Names = names; }
class Number<string method> : Text<"DecoderMethod=" # method> { let Print = "%d"; }

foreach type = ["RegisterClass", "PrintMethod=printOperand", "PrintMethod=printZeroOffsetMemOp"] in
  def : Text<type> { let NameFormat = "$AltNames"; }
def : Text<"PrintMethod=printZeroOffsetMemOp"> { let Formats = ["(${0})"]; }
def : Text<"PrintMethod=printRegReg"> { let Formats = ["${1}(${0})"]; }

def : Named<"printVMaskReg", [", v0.t", ""]>;
def : Named<"printFRMArg", [", rne", ", rtz", ", rdn", ", rup", ", rmm", ?, ?, ", dyn"]>;
def : Named<"printFRMArgLegacy", ["", ", rtz", ", rdn", ", rup", ", rmm", ?, ?, ", dyn"]>;
def : Named<"printFenceArg", [
  "0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"]>;
def : Named<"printFPImmOperand", [
  "-1.0", "min", "1.52587890625e-05", "3.0517578125e-05", "0.00390625", "0.0078125", "0.0625", "0.125",
  "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25", "1.5", "1.75",
  "2.0", "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0", "65536.0", "inf", "nan"]>;

// A vtype has the bits vma, vta, three of vsew and three of vlmul. Reserved ones are numbers.
class VType<bits<8> vtype> {
  defvar groupings = ["m1", "m2", "m4", "m8", "", "mf8", "mf4", "mf2"];
  string Name = !if(!or(vtype{5}, !eq(vtype{2-0}, 4)), !cast<string>(!cast<int>(vtype)),
                    "e" # !shl(8, vtype{4-3}) # ", " # groupings[!and(vtype, 7)] #
                    !if(vtype{6}, ", ta", ", tu") # !if(vtype{7}, ", ma", ", mu"));
}
def : Named<"printVTypeI", !foreach(vtype, !range(256), VType<vtype>.Name)> { let Print = "%d"; }

// The lists of cm.push count from 4, and the last has two more registers. Its stack has room for them.
def : Named<"printRegList",
            [?, ?, ?, ?, "{ra}", "{ra, s0}"] # !foreach(last, !range(1, 10) # [11], "{ra, s0-s" # last # "}")>;
class StackAdjustment<string method, string sign, int xlen> : Text<"PrintMethod=" # method> {
  let When = !if(!eq(xlen, 64), "+64bit", "-64bit");
  let Bits = ["rlist, stackadj{5-4}"];
  defvar saved = [0, 0, 0, 0] # !range(1, 12) # [13];
  let Names = !foreach(n, !range(64),
    sign # !mul(16, !add(!div(!add(!mul(saved[!srl(n, 2)], xlen), 127), 128), !and(n, 3))));
}
foreach xlen = [32, 64] in {
  def : StackAdjustment<"printStackAdj", "", xlen>;
  def : StackAdjustment<"printNegStackAdj", "-", xlen>;
}

// A control register has its name only if the subtarget has it.
class ControlRegisters<string when, list<string> tests> : Text<"PrintMethod=printCSRSystemRegister"> {
  let When = when;
  let NamesOf = ["SysReg", "isAltName=0", "isDeprecatedName=0"] # tests;
  let NameFormat = "$Name";
}
def : ControlRegisters<"", ["FeaturesRequired= {} ", "isRV32Only=0"]>;
def : ControlRegisters<"-64bit", ["FeaturesRequired= {} "]>;
foreach vendor = [["xsfmclic", "XSfmclic"], ["xsfsclic", "XSfsclic"], ["xqciint", "Xqciint"]] in
  def : ControlRegisters<"+" # vendor[0], ["FeaturesRequired= {RISCV::FeatureVendor" # vendor[1] # "} "]>;
def : Text<"PrintMethod=printCSRSystemRegister"> { let Print = "%d"; }

def : Text<"PrintMethod=printBranchOperand"> { let PrintSigned = true; let PrintScale = 2; }
foreach size = [[18, 1], [19, 2], [20, 3]] in
  def : Number<"decodeSImmOperandAndLslN<" # size[0] # ", " # size[1] # ">"> {
    let PrintSigned = true;
    let PrintScale = !shl(1, size[1]);
  }
foreach method = ["decodeSImmOperand<*", "decodeSImmNonZeroOperand<*"] in
  def : Number<method> { let PrintSigned = true; }
foreach method = ["decodeUImmOperand<*", "decodeUImmOperandGE<*", "decodeUImmNonZeroOperand<*",
                  "decodeUImmLog2XLen*"] in
  def : Number<method>;
def : Number<"decodeUImmPlus1Operand*"> { let PrintOffset = 1; }
def : Number<"decodeUImmSlistOperand"> { let Names = ["0", "1", "2", "4", "8", "16", "15", "31"]; }
def : Number<"decodeCLUIImmOperand"> {
  let Names = !foreach(n, !range(64), !cast<string>(!if(!lt(n, 32), n, !add(n, 0xfffc0))));
}
foreach constant = [["immzero", "0"], ["immthree", "3"], ["immfour", "4"]] in
  def : Text<constant[0]> { let Names = [constant[1]]; }
