//===- ResourceTest.cpp - Many threads, calls and kernels -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// With ELEMOPS_FULL_TESTS set, these compile thousands of kernels.
//
//===----------------------------------------------------------------------===//

#include "CUDATestSupport.h"
#include "Call/Call.h"

#include "llvm/Support/Compiler.h"
#include "llvm/Support/Process.h"

#include <fstream>
#include <latch>
#include <thread>

using namespace elemops;
using namespace elemops::test;

namespace {

bool isFull() {
  return llvm::sys::Process::GetEnv("ELEMOPS_FULL_TESTS").has_value();
}

/// Each `divisor` makes another kernel.
std::string getDivisionSource(int32_t divisor) {
  return llvm::formatv(R"(
    func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {{
      %c = elemops.constant dense<{0}> : tensor<i32>
      %r = elemops.floordiv %a, %c : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
      return %r : tensor<?xi32>
    })",
                       divisor);
}

std::string getSumSource(int32_t numOperands) {
  std::string arguments = "%s0: tensor<?xi32>", body;
  for (int32_t i = 1; i < numOperands; ++i) {
    arguments += llvm::formatv(", %a{0}: tensor<?xi32>", i);
    body += llvm::formatv("%s{0} = elemops.add %s{1}, %a{0} : tensor<?xi32>\n",
                          i, i - 1);
  }
  return llvm::formatv("func.func @f({0}) -> tensor<?xi32> {{ {1} return %s{2} "
                       ": tensor<?xi32> }",
                       arguments, body, numOperands - 1);
}

Values divide(Values values, int32_t divisor) {
  for (int32_t &value : values)
    value /= divisor;
  return values;
}

struct Usage {
  /// `malloc`'s bytes, all resident bytes, and the GPU's bytes.
  int64_t heap = 0, resident = 0, gpu = 0;
};

class Resources : public DeviceTest {
protected:
  void measure(Usage &usage) {
    must(device->synchronize());
    usage.heap = static_cast<int64_t>(llvm::sys::Process::GetMallocUsage());
    std::ifstream("/proc/self/statm") >> usage.resident >> usage.resident;
    usage.resident *= llvm::sys::Process::getPageSizeEstimate();
    if (GetParam() != DeviceKind::CUDA)
      return;
    size_t free = 0, total = 0;
    ASSERT_CUDA(cuMemGetInfo_v2, &free, &total);
    usage.gpu = static_cast<int64_t>(total - free);
  }

  /// Runs `step` on 0 to `count`. Once the first quarter has warmed every
  /// cache, memory must stay as it is.
  void expectBounded(int32_t count, llvm::function_ref<void(int32_t)> step) {
    Usage warm, last;
    for (int32_t i = 0; i < count && !HasFailure(); ++i) {
      if (i == count / 4)
        measure(warm);
      step(i);
    }
    measure(last);
    EXPECT_LE(last.gpu - warm.gpu, 4 << 20);
    // ASan holds on to what is freed, and reports leaks itself.
    if (LLVM_ADDRESS_SANITIZER_BUILD)
      return;
    EXPECT_LE(last.heap - warm.heap, 512 << 10);
    EXPECT_LE(last.resident - warm.resident, 4 << 20);
  }

  ScopedCache cache;
};
INSTANTIATE_FOR_DEVICES(Resources);

TEST_P(Resources, SixteenThreadsCompileAndCall) {
  constexpr int32_t kThreads = 16, kRounds = 3, kSize = 3000;
  Array input = upload({kSize}, countTo(kSize));
  Program shared = compile(getDivisionSource(1000)),
          identity = compile(getDivisionSource(1));
  std::latch start(kThreads);
  auto work = [&](int32_t number, const Array &output) {
    start.arrive_and_wait();
    for (int32_t round = 0; round < kRounds; ++round) {
      // Threads race for a program's variants, and for the files of the cache.
      int32_t divisor = 3 + (number + round) % (kThreads / 2);
      Program own = compile(getDivisionSource(divisor));
      EXPECT_OK(own.call(*device, input, output));
      EXPECT_TRUE(download(output) == divide(countTo(kSize), divisor));

      Array reversed = view(input, kSize - 1, {kSize}, {-1});
      EXPECT_OK(shared.call(*device, reversed, output));
      EXPECT_OK(identity.call(*device, view(output, kSize - 1, {kSize}, {-1}),
                              output));
      EXPECT_TRUE(download(output) == divide(countTo(kSize), 1000));
    }
  };
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int32_t number = 0; number < kThreads; ++number)
    threads.emplace_back(work, number, upload({kSize}, Values(kSize)));
}

TEST_P(Resources, AMillionCallsLeaveMemoryBounded) {
  constexpr int32_t kSize = 257;
  bool isSlow =
      GetParam() == DeviceKind::CUDASim || LLVM_ADDRESS_SANITIZER_BUILD;
  Program program = compile(getDivisionSource(7));
  Array a = upload({kSize}, countTo(kSize)),
        out = upload({kSize}, Values(kSize));
  expectBounded(isSlow ? 10'000 : 1'000'000, [&](int32_t i) {
    // Some calls need a temporary, and some are refused.
    int64_t size = 1 + i % (kSize - 1);
    Array result = view(out, 0, size, 1);
    if (i % 31 == 0)
      must(program.call(*device, view(out, 1, size, 1), result));
    else if (i % 37 == 0)
      EXPECT_ERROR(program.call(*device, a, result), "shape");
    else
      must(program.call(*device, view(a, 0, size, 1), result));
  });
  ASSERT_OK(program.call(*device, a, out));
  EXPECT_EQ(download(out), divide(countTo(kSize), 7));
}

TEST_P(Resources, DistinctProgramsLeaveMemoryBounded) {
  constexpr int32_t kSize = 5000;
  Array a = upload({kSize}, countTo(kSize)),
        out = upload({kSize}, Values(kSize));
  expectBounded(isFull() ? 4000 : 80, [&](int32_t i) {
    Program program = compile(getDivisionSource(i + 2));
    must(program.call(*device, a, out));
    EXPECT_TRUE(download(out) == divide(countTo(kSize), i + 2));
  });
}

TEST_P(Resources, AKernelKeepsItsNewestVariants) {
  if (!isFull())
    GTEST_SKIP() << "set ELEMOPS_FULL_TESTS";
  // Each choice of the operands that are broadcast is a variant.
  constexpr int32_t kOperands = 11, kVariants = 1100, kSize = 512;
  Program program = compile(getSumSource(1 + kOperands));
  Array a = upload({kSize}, countTo(kSize)),
        out = upload({kSize}, Values(kSize));

  // Returns whether the variant was in memory.
  auto call = [&](uint32_t broadcast) {
    std::vector<Array> arguments{a};
    for (int32_t i = 0; i < kOperands; ++i)
      arguments.push_back(view(a, 0, kSize, ~broadcast >> i & 1));
    Statistics before = getStatistics();
    must(program.call(*device, arguments, out));
    EXPECT_EQ(download(out).back(),
              (kSize - 1) * (1 + kOperands - llvm::popcount(broadcast)));
    Statistics after = getStatistics();
    return after.kernelsCompiled + after.diskCacheHits ==
           before.kernelsCompiled + before.diskCacheHits;
  };
  for (int32_t variant = 0; variant < kVariants; ++variant)
    ASSERT_FALSE(call(variant));
  EXPECT_TRUE(call(kVariants - 1024));
  EXPECT_FALSE(call(kVariants - 1025));
}

TEST_P(Resources, TemporariesShareTheirMemory) {
  // Fusion stores a stage of this stencil every so often.
  constexpr int32_t kStages = 120, kSize = 4096;
  std::string source = llvm::formatv(
      "func.func @f(%x0: tensor<{0}xi32>) -> tensor<{1}xi32> {{\n", kSize,
      kSize - kStages);
  for (int32_t i = 0; i < kStages; ++i)
    source += llvm::formatv(R"(
      %l{0} = elemops.slice %x{0}[:-1] : (tensor<{2}xi32>) -> tensor<{3}xi32>
      %r{0} = elemops.slice %x{0}[1:] : (tensor<{2}xi32>) -> tensor<{3}xi32>
      %x{1} = elemops.max %l{0}, %r{0} : tensor<{3}xi32>)",
                            i, i + 1, kSize - i, kSize - i - 1);
  source += llvm::formatv("\nreturn %x{0} : tensor<{1}xi32> }", kStages,
                          kSize - kStages);
  Array a = upload({kSize}, countTo(kSize)),
        out = upload({kSize - kStages}, Values(kSize - kStages));
  Program program = compile(source);
  ASSERT_OK(program.call(*device, a, out));
  Values expected = countTo(kSize);
  expected.erase(expected.begin(), expected.begin() + kStages);
  EXPECT_TRUE(download(out) == expected);

  Schedule &schedule = elemops::Call::getForThisThread().schedule;
  EXPECT_GT(schedule.launches.size(), 8u);
  EXPECT_LE(must(TemporaryPacker().pack(schedule)), 3 * 4 * kSize);
}

TEST_P(Resources, AKernelTakesAThousandOperands) {
  constexpr int32_t kOperands = 1000, kSize = 100;
  Array out = upload({kSize}, Values(kSize));
  std::vector<Array> arguments(kOperands, upload({kSize}, Values(kSize, 3)));
  ASSERT_OK(compile(getSumSource(kOperands)).call(*device, arguments, out));
  EXPECT_EQ(download(out), Values(kSize, 3 * kOperands));
}

} // namespace
