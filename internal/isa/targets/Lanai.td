// What LLVM keeps in C++ about Lanai.

include "tblgo/Instructions.td"

def Insts : InstructionTable<"Instruction">;

def : TableTriple<Insts, ["", "lanai"]> { let ByteOrder = "big"; }

// LLVM works out two bits of a memory operand again, but they are in the operand as it is decoded.
def : TableEncoding<Insts, ["PostEncoderMethod=adjustPqBits*"]> { let PostEncoded = true; }
