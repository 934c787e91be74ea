// Times LLVM's MCDisassembler::getInstruction on a file of instructions, and
// prints the nanoseconds for each. As the Go side does, it reads every operand or
// else prints the instruction, without aliases, into a buffer that it keeps.
//
//   get_instruction decode|print FILE TRIPLE CPU FEATURES

#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>
#include <vector>

#include "llvm/ADT/SmallString.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

int main(int argc, char **argv) {
  if (argc != 6)
    return 2;
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllDisassemblers();
  const Triple triple(argv[3]);
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  if (!target) {
    std::fprintf(stderr, "%s\n", error.c_str());
    return 1;
  }
  std::unique_ptr<MCRegisterInfo> registers(target->createMCRegInfo(triple));
  std::unique_ptr<MCAsmInfo> assembly(target->createMCAsmInfo(*registers, triple, MCTargetOptions()));
  std::unique_ptr<MCSubtargetInfo> subtarget(target->createMCSubtargetInfo(triple, argv[4], argv[5]));
  MCContext context(triple, assembly.get(), registers.get(), subtarget.get());
  std::unique_ptr<MCDisassembler> disassembler(target->createMCDisassembler(*subtarget, context));
  std::unique_ptr<MCInstrInfo> info(target->createMCInstrInfo());
  std::unique_ptr<MCInstPrinter> printer(target->createMCInstPrinter(triple, 0, *assembly, *info, *registers));
  printer->applyTargetSpecificCLOption("no-aliases");
  const bool prints = StringRef(argv[1]) == "print";
  SmallString<128> line;
  raw_svector_ostream stream(line);

  std::ifstream file(argv[2], std::ios::binary);
  const std::vector<uint8_t> code(std::istreambuf_iterator<char>(file), {});
  volatile uint64_t sink = 0;
  auto pass = [&] {
    uint64_t count = 0, sum = 0, size = 0;
    for (ArrayRef<uint8_t> rest(code); !rest.empty(); rest = rest.drop_front(size), ++count) {
      MCInst inst;
      if (disassembler->getInstruction(inst, size, rest, 0, nulls()) == MCDisassembler::Fail)
        std::exit(1);
      if (prints) {
        line.clear();
        printer->printInst(&inst, 0, "", *subtarget, stream);
        continue;
      }
      for (const MCOperand &operand : inst)
        sum += operand.isImm() ? operand.getImm() : operand.isReg() ? operand.getReg().id() : 0;
    }
    sink = sum;
    return count;
  };
  pass();

  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  std::chrono::duration<double, std::nano> elapsed{};
  double calls = 0;
  while (elapsed < std::chrono::seconds(1)) {
    calls += pass();
    elapsed = Clock::now() - start;
  }
  std::printf("%.2f\n", elapsed.count() / calls);
}
