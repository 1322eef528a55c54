//===- elemops-verify.cpp - Evidence that results are exact ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Verify.h"

#include "Devices/ThreadPool.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Threading.h"

#include <cstdlib>
#include <mutex>

using namespace elemops;
using namespace elemops::verify;
namespace cl = llvm::cl;

static const auto start = std::chrono::steady_clock::now();

StringRef verify::getName(DeviceKind kind) {
  constexpr llvm::StringLiteral names[] = {"cpu", "cuda", "cuda-sim",
                                           "reference"};
  return names[static_cast<unsigned>(kind)];
}

SmallVector<Device *> verify::openDevices(const Options &options,
                                          ArrayRef<DeviceKind> defaults) {
  std::vector<DeviceKind> kinds = options.devices;
  if (kinds.empty()) {
    kinds = defaults;
    if (must(Device::getDefault()).getKind() == DeviceKind::CUDA)
      kinds.push_back(DeviceKind::CUDA);
  }
  SmallVector<Device *> devices;
  for (DeviceKind kind : kinds)
    devices.push_back(&must(Device::get(kind)));
  return devices;
}

void verify::report(const llvm::Twine &line) {
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  llvm::outs() << formatv("[{0,6:f1} s] {1}\n", time.count(), line).str();
  llvm::outs().flush();
}

void verify::runOnThreads(unsigned numThreads,
                          llvm::function_ref<void()> work) {
  // With the runtime's pool taken, each kernel stays on its caller's core.
  parallelFor(numThreads, [&](int64_t, int64_t) { work(); });
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  enum Part { Random, Idioms, Sweeps, Large };
  cl::OptionCategory category("Options");
  cl::list<Part> parts(
      cl::desc("What to run (default: all but the last, or all in full)"),
      cl::cat(category),
      cl::values(clEnumValN(Random, "random", "random programs and layouts"),
                 clEnumValN(Idioms, "idioms", "short random expressions"),
                 clEnumValN(Sweeps, "sweeps", "divisions and casts"),
                 clEnumValN(Large, "large", "arrays past 32-bit indices")));
  cl::opt<bool> full("full", cl::cat(category),
                     cl::desc("Check everything, not a seeded slice"));
  auto value = [](DeviceKind kind, StringRef description) {
    return clEnumValN(kind, getName(kind), description);
  };
  cl::list<DeviceKind> devices(
      "device", cl::CommaSeparated, cl::cat(category),
      cl::desc("The devices to check (default: all that there are)"),
      cl::values(value(DeviceKind::CPU, "the CPU"),
                 value(DeviceKind::CUDA, "the first GPU"),
                 value(DeviceKind::CUDASim, "the simulated GPU"),
                 value(DeviceKind::Reference,
                       "the interpreter; for random cases, the folder")));
  cl::opt<uint64_t> seed("seed", cl::cat(category),
                         cl::desc("The seed; random cases count up from it"));
  cl::opt<uint64_t> count(
      "count", cl::cat(category),
      cl::desc("How many random cases (default: 150, or 20000 in full)"));
  cl::opt<size_t> maxFailures(
      "max-failures", cl::cat(category), cl::init(4),
      cl::desc("Stop after this many random cases have failed (default: 4)"));
  cl::opt<std::string> filter(
      "filter", cl::cat(category),
      cl::desc("Only the sweeps whose names contain this"));
  cl::opt<unsigned> jobs("jobs", cl::cat(category),
                         cl::desc("How many cores to use (default: all)"));
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Checks that ElemOps is exact\n");

  // Every kernel is compiled afresh, and none is left in the user's caches.
  setenv("ELEMOPS_CACHE_DIR", "", /*replace=*/1);
  setenv("CUDA_CACHE_DISABLE", "1", /*replace=*/1);

  uint64_t usualCount = full ? 20000 : 150;
  Options options{full,
                  seed,
                  llvm::hardware_concurrency(jobs).compute_thread_count(),
                  {devices.begin(), devices.end()},
                  filter,
                  count.getNumOccurrences() ? count : usualCount,
                  maxFailures};
  auto runs = [&](Part part) {
    return parts.empty() ? part != Large || full
                         : llvm::is_contained(parts, part);
  };
  // Random cases come first: they fork, which CUDA does not survive.
  bool isRight = !runs(Random) || runRandomCases(options);
  isRight &= !runs(Idioms) || runIdioms(options);
  isRight &= !runs(Sweeps) || runSweeps(options);
  isRight &= !runs(Large) || runLargeArrays(options);
  report(isRight ? "passed" : "FAILED");
  return isRight ? EXIT_SUCCESS : EXIT_FAILURE;
}
