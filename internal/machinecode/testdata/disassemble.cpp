// Runs the disassembler of llvm-mc, and prints what llvm-mc does not: the length
// of each instruction. A line of input is a count and bytes in hexadecimal. Its
// line of output has up to that many instructions, each as these four fields:
//
//   length TAB def TAB the bytes that LLVM encodes it as TAB text TAB
//
//   disassemble TRIPLE CPU FEATURES

#include <iostream>
#include <memory>

#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCFixup.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/SubtargetFeature.h"

using namespace llvm;

int main(int argc, char **argv) {
  if (argc != 4)
    return 2;
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllDisassemblers();
  const Triple triple(Triple::normalize(argv[1]));
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  if (!target)
    return 2;
  std::unique_ptr<MCRegisterInfo> registers(target->createMCRegInfo(triple));
  std::unique_ptr<MCAsmInfo> assembly(target->createMCAsmInfo(*registers, triple, MCTargetOptions()));
  SubtargetFeatures features;
  for (StringRef feature : split(argv[3], ','))
    features.AddFeature(feature);
  std::unique_ptr<MCSubtargetInfo> subtarget(target->createMCSubtargetInfo(triple, argv[2], features.getString()));
  std::unique_ptr<MCInstrInfo> info(target->createMCInstrInfo());
  MCContext context(triple, assembly.get(), registers.get(), subtarget.get());
  std::unique_ptr<MCCodeEmitter> emitter(target->createMCCodeEmitter(*info, context));
  std::unique_ptr<MCInstPrinter> printer(target->createMCInstPrinter(triple, 0, *assembly, *info, *registers));
  std::unique_ptr<MCDisassembler> disassembler(target->createMCDisassembler(*subtarget, context));
  printer->applyTargetSpecificCLOption("no-aliases");
  // Hexagon's encoder and printer take only whole packets.
  const bool inPackets = triple.getArch() == Triple::hexagon;
  const bool keepsState = inPackets || triple.isARM() || triple.isThumb();
  // LLVM crashes on some bytes that make no sense.
  CrashRecoveryContext::Enable();
  std::ios::sync_with_stdio(false);
  std::cout << "ready" << std::endl;

  int count;
  for (std::string hex; std::cin >> count >> hex; std::cout << std::endl) {
    if (keepsState)
      disassembler.reset(target->createMCDisassembler(*subtarget, context));
    const std::string code = fromHex(hex);
    uint64_t size;
    for (auto rest = arrayRefFromStringRef(code); count-- > 0 && !rest.empty(); rest = rest.drop_front(size)) {
      MCInst inst;
      auto status = MCDisassembler::Fail;
      CrashRecoveryContext().RunSafely([&] { status = disassembler->getInstruction(inst, size, rest, 0, nulls()); });
      if (status == MCDisassembler::Fail)
        break;
      SmallString<16> encoded;
      std::string text;
      if (!inPackets) {
        SmallVector<MCFixup> fixups;
        raw_string_ostream stream(text);
        if (!CrashRecoveryContext().RunSafely([&] { emitter->encodeInstruction(inst, encoded, fixups, *subtarget); }))
          encoded.clear();
        if (!CrashRecoveryContext().RunSafely([&] { printer->printInst(&inst, 0, "", *subtarget, stream); }))
          text = "Invalid";
        std::replace_if(text.begin(), text.end(), isSpace, ' ');
      }
      std::cout << size << '\t' << info->getName(inst.getOpcode()).str() << '\t' << toHex(encoded) << '\t' << text
                << '\t';
    }
  }
}
