//===- LayoutPropertyTest.cpp - Random layouts against the interpreter ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs ELEMOPS_TEST_COUNT cases, whose seeds count up from ELEMOPS_TEST_SEED.
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Memory.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/Signals.h"

#include <map>

using namespace elemops;
using namespace elemops::test;
using llvm::formatv;

namespace {

/// A case's arenas and arrays, on one device.
class Instance {
public:
  Instance(const RandomCase &test, Device &device, size_t numArguments);

  Error call(const Program &program) {
    return program.call(device, arguments, results);
  }
  std::string explain(const Program &program) {
    Expected<std::string> text = program.explain(device, arguments, results);
    return text ? *text : toString(text.takeError());
  }
  std::vector<uint8_t> download(size_t arena);

private:
  char *allocateGuarded(const Arena &arena);

  const RandomCase &test;
  Device &device;
  std::vector<std::pair<Device *, char *>> arenas;
  std::vector<Array> arguments, results;
  std::vector<llvm::sys::OwningMemoryBlock> mappings;
  std::vector<Buffer> buffers;
};

class LayoutProperty : public DeviceTest {
protected:
  void check(uint64_t seed);

  std::map<std::string, Program> programs;
  uint64_t numRefused = 0;
};

} // namespace

char *Instance::allocateGuarded(const Arena &arena) {
  using llvm::sys::Memory;
  size_t page = llvm::sys::Process::getPageSizeEstimate();
  size_t usable = llvm::alignTo(arena.bytes.size(), page);
  std::error_code status;
  auto &mapping = mappings.emplace_back(
      Memory::allocateMappedMemory(usable + 2 * page, nullptr, 0, status));
  must(llvm::errorCodeToError(status));
  char *start = static_cast<char *>(mapping.base()) + page;
  must(llvm::errorCodeToError(Memory::protectMappedMemory(
      {start, usable}, Memory::MF_READ | Memory::MF_WRITE)));
  return arena.endsAtGuard ? start + usable - arena.bytes.size() : start;
}

Instance::Instance(const RandomCase &test, Device &device, size_t numArguments)
    : test(test), device(device) {
  for (const PlacedArray &placed : test.arrays) {
    Device &owner = placed.isHostScalar ? getDevice(DeviceKind::CPU) : device;
    if (placed.arena == arenas.size()) {
      const Arena &arena = test.arenas[placed.arena];
      void *data =
          owner.getKind() == DeviceKind::CUDA
              ? buffers.emplace_back(must(owner.allocate(arena.bytes.size())))
                    .get()
              : allocateGuarded(arena);
      must(owner.upload(data, arena.bytes.data(), arena.bytes.size()));
      arenas.emplace_back(&owner, static_cast<char *>(data));
    }
    Array array = placed.layout;
    array.data = arenas[placed.arena].second + placed.offset;
    array.place = owner.getPlace();
    (arguments.size() < numArguments ? arguments : results).push_back(array);
  }
}

std::vector<uint8_t> Instance::download(size_t arena) {
  std::vector<uint8_t> bytes(test.arenas[arena].bytes.size());
  auto [owner, data] = arenas[arena];
  must(owner->download(bytes.data(), data, bytes.size()));
  return bytes;
}

/// The case in hand, for when it runs into a guard page.
static std::string description;

static void printDescription(void *) { llvm::errs() << description; }

void LayoutProperty::check(uint64_t seed) {
  RandomCase test(seed);
  description = formatv("ELEMOPS_TEST_SEED={0} ELEMOPS_TEST_COUNT=1{1}", seed,
                        llvm::to_string(test));
  auto found = programs.find(test.source);
  if (found == programs.end()) {
    Expected<Program> compiled = Program::compile({test.source, "case.mlir"});
    ASSERT_EQ(outcome(compiled.takeError()), "ok") << description;
    found = programs.emplace(test.source, std::move(*compiled)).first;
  }
  const Program &program = found->second;

  size_t numArguments = program.getSignature().arguments.size();
  Instance expected(test, getDevice(DeviceKind::Reference), numArguments);
  Instance actual(test, *device, numArguments);
  description += actual.explain(program);

  // Overlapping outputs are refused, and then nothing may have changed.
  std::string verdict = outcome(expected.call(program));
  ASSERT_TRUE(verdict == "ok" || StringRef(verdict).contains("overlaps"))
      << verdict << '\n'
      << description;
  numRefused += verdict != "ok";
  ASSERT_EQ(outcome(actual.call(program)), verdict) << description;
  ASSERT_EQ(outcome(device->synchronize()), "ok") << description;

  for (auto [index, arena] : llvm::enumerate(test.arenas)) {
    std::vector<uint8_t> want =
        verdict == "ok" ? expected.download(index) : arena.bytes;
    std::vector<uint8_t> got = actual.download(index);
    size_t at = std::ranges::mismatch(want, got).in1 - want.begin();
    auto show = [&](ArrayRef<uint8_t> bytes) {
      return llvm::toHex(bytes.drop_front(at).take_front(16));
    };
    ASSERT_EQ(show(got), show(want))
        << "from byte " << at << " of arena " << index << ", which held "
        << show(arena.bytes) << '\n'
        << description;
  }
}

static uint64_t getSetting(const char *variable, uint64_t value) {
  if (auto text = llvm::sys::Process::GetEnv(variable))
    EXPECT_TRUE(llvm::to_integer(*text, value))
        << variable << " is not a number";
  return value;
}

TEST_P(LayoutProperty, AgreesWithTheInterpreter) {
  static std::once_flag registered;
  std::call_once(registered, [] {
    llvm::sys::AddSignalHandler(printDescription, nullptr);
  });
  uint64_t first = getSetting("ELEMOPS_TEST_SEED", 0);
  uint64_t count = getSetting("ELEMOPS_TEST_COUNT", 200);
  for (uint64_t seed = first; seed < first + count; ++seed)
    check(seed);
  description.clear();
  EXPECT_LE(numRefused, 5 + count / 5) << "too few cases reach a kernel";
}

INSTANTIATE_FOR_DEVICES(LayoutProperty);
