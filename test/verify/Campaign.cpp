//===- Campaign.cpp - Runs random cases in child processes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A faulty kernel may crash, hang or break its CUDA context, so this process
// runs none. It only starts others and reads their exit statuses.
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

#include "llvm/Support/Signals.h"

#include <atomic>
#include <cstring>
#include <map>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace elemops;
using namespace elemops::verify;

constexpr unsigned kSecondsPerCase = 120;
constexpr uint64_t kCasesPerReport = 1000;

/// What all processes count together.
namespace {
struct Tally {
  std::atomic<uint64_t> numStarted, numRefused, numPassed;
};
} // namespace

/// A zeroed `T` that this process shares with its children, for good.
template <typename T>
static T &share() {
  void *memory = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED)
    must(llvm::errorCodeToError(llvm::errnoAsErrorCode()));
  return *new (memory) T();
}

/// Runs `work` in a child, whose exit code it returns.
static pid_t spawn(llvm::function_ref<int()> work) {
  pid_t child = fork();
  if (child < 0)
    must(llvm::errorCodeToError(llvm::errnoAsErrorCode()));
  if (child == 0)
    _exit(work());
  return child;
}

/// Returns 0, or an exit code that tells what kind of failure this is.
static int getExitCode(const Verdict &verdict) {
  return verdict.isFailure() ? verdict.kind : 0;
}

static SmallVector<Device *> openAll(const Options &options) {
  return openDevices(
      options, {DeviceKind::Reference, DeviceKind::CPU, DeviceKind::CUDASim});
}

/// Runs cases until none is left, or one fails. `seed` is the one in hand.
static int work(const Options &options, Tally &tally,
                std::optional<uint64_t> &seed) {
  SmallVector<Device *> devices = openAll(options);
  for (uint64_t index = 0; (index = tally.numStarted++) < options.count;) {
    seed = options.seed + index;
    alarm(kSecondsPerCase);
    Verdict verdict = compare(RandomCase::generate(*seed), devices);
    if (verdict.isFailure()) {
      report(formatv("random: seed {0} FAILED: {1}", *seed, verdict.message));
      return getExitCode(verdict);
    }
    tally.numRefused += verdict.kind == Verdict::Refused;
    if (uint64_t numPassed = ++tally.numPassed;
        numPassed % kCasesPerReport == 0)
      report(formatv("random: {0:N} cases agree so far", numPassed));
  }
  return 0;
}

/// Returns the wait status of a child that runs `test`.
static int runAlone(const RandomCase &test, const Options &options,
                    bool isQuiet) {
  int status = 0;
  waitpid(spawn([&] {
            llvm::sys::unregisterHandlers();
            alarm(kSecondsPerCase);
            Verdict verdict = compare(test, openAll(options));
            if (!isQuiet)
              report(
                  formatv("random: seed {0}: {1}", test.seed, verdict.message));
            return getExitCode(verdict);
          }),
          &status, 0);
  return status;
}

static void printSmallCase(uint64_t seed, int status, Options options) {
  RandomCase test = RandomCase::generate(seed);
  auto fails = [&](const RandomCase &candidate) {
    return runAlone(candidate, options, /*isQuiet=*/true) == status;
  };
  // One device is quicker to ask than all.
  std::vector<DeviceKind> all = options.devices;
  if (all.size() != 1 &&
      llvm::none_of(std::array{DeviceKind::Reference, DeviceKind::CPU,
                               DeviceKind::CUDASim},
                    [&](DeviceKind kind) {
                      options.devices = {kind};
                      return fails(test);
                    }))
    options.devices = all;
  test = shrink(test, fails);
  report(formatv("random: seed {0} shrinks to\n{1}", seed, test.describe()));
  runAlone(test, options, /*isQuiet=*/false);
}

bool verify::runRandomCases(const Options &options) {
  auto &tally = share<Tally>();
  std::map<pid_t, const std::optional<uint64_t> *> workers;
  auto startWorker = [&] {
    auto &seed = share<std::optional<uint64_t>>();
    workers[spawn([&] { return work(options, tally, seed); })] = &seed;
  };
  while (workers.size() < std::min<uint64_t>(options.numJobs, options.count))
    startWorker();

  std::map<uint64_t, int> failures;
  for (int status = 0; !workers.empty();) {
    std::optional<uint64_t> seed = *workers.extract(wait(&status)).mapped();
    // One that could not open its devices has said why.
    if (status == 0 || !seed)
      continue;
    if (WIFSIGNALED(status))
      report(formatv("random: seed {0} FAILED: {1}", *seed,
                     strsignal(WTERMSIG(status))));
    failures[*seed] = status;
    if (failures.size() < options.maxFailures)
      startWorker();
    else
      tally.numStarted = options.count;
  }
  report(
      formatv("random: {0:N} of {1:N} cases agree; {2:N} of those are refused "
              "for outputs that overlap",
              tally.numPassed.load(), options.count, tally.numRefused.load()));
  for (auto [seed, status] : failures)
    printSmallCase(seed, status, options);
  if (tally.numRefused > 5 + options.count / 5) {
    report("random: too few cases reach a kernel");
    return false;
  }
  return tally.numPassed == options.count;
}
