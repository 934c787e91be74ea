// Times LLVM's parseArchAMDGCN on the names of standard input, one to a line,
// and prints the nanoseconds for each call. BenchmarkParse in targetparser
// writes its own sequence of names to the file that BENCH_NAMES gives.
//
//   c++ -O2 parse_arch.cpp $(llvm-config-22 --cxxflags --ldflags --libs targetparser)

#include <chrono>
#include <cstdio>
#include <iostream>
#include <iterator>
#include <string>

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/TargetParser/TargetParser.h"

int main() {
  // The names are slices of one buffer, as they are in the Go benchmark.
  const std::string text(std::istreambuf_iterator<char>(std::cin), {});
  llvm::SmallVector<llvm::StringRef> names;
  llvm::StringRef(text).split(names, '\n', -1, /*KeepEmpty=*/false);
  if (names.empty()) {
    std::fputs("parse_arch: no names on standard input\n", stderr);
    return 1;
  }

  volatile unsigned sink = 0;
  auto pass = [&] {
    for (llvm::StringRef name : names)
      sink = llvm::AMDGPU::parseArchAMDGCN(name);
  };
  pass(); // warms the caches and binds the symbol

  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  std::chrono::duration<double, std::nano> elapsed{};
  double calls = 0;
  while (elapsed < std::chrono::seconds(1)) {
    pass();
    calls += names.size();
    elapsed = Clock::now() - start;
  }
  std::printf("%.2f\n", elapsed.count() / calls);
}
