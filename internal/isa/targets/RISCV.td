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
