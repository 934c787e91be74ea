// Times LLVM's MCDisassembler::getInstruction on a file of instructions, and
// prints the nanoseconds for each. It reads every operand, as the Go side does.
//
//   get_instruction TRIPLE CPU FEATURES FILE

#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>
#include <vector>

#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

int main(int argc, char **argv) {
  if (argc != 5)
    return 2;
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllDisassemblers();
  const Triple triple(argv[1]);
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  if (!target) {
    std::fprintf(stderr, "%s\n", error.c_str());
    return 1;
  }
  std::unique_ptr<MCRegisterInfo> registers(target->createMCRegInfo(triple));
  std::unique_ptr<MCAsmInfo> assembly(target->createMCAsmInfo(*registers, triple, MCTargetOptions()));
  std::unique_ptr<MCSubtargetInfo> subtarget(target->createMCSubtargetInfo(triple, argv[2], argv[3]));
  MCContext context(triple, assembly.get(), registers.get(), subtarget.get());
  std::unique_ptr<MCDisassembler> disassembler(target->createMCDisassembler(*subtarget, context));

  std::ifstream file(argv[4], std::ios::binary);
  const std::vector<uint8_t> code(std::istreambuf_iterator<char>(file), {});
  volatile uint64_t sink = 0;
  auto pass = [&] {
    uint64_t count = 0, sum = 0, size = 0;
    for (ArrayRef<uint8_t> rest(code); !rest.empty(); rest = rest.drop_front(size), ++count) {
      MCInst inst;
      if (disassembler->getInstruction(inst, size, rest, 0, nulls()) == MCDisassembler::Fail)
        std::exit(1);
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
