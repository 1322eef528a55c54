//===- SimulatorTest.cpp - Hand-written kernels on the simulator ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "Devices/Backend.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/Support/SourceMgr.h"

#include <cmath>
#include <numeric>

using namespace elemops;
using namespace elemops::test;

namespace {

constexpr int64_t kThreads = 64;

/// Launches one block over `input` and the even elements of `output`.
class Simulator : public testing::Test {
protected:
  Simulator() { std::iota(input.begin(), input.end(), 0); }

  /// `body` has `%tid`, the thread's pointers `%in` and `%out`, and `@tile`.
  Error run(StringRef body) {
    std::string source = R"(
      @tile = internal addrspace(3) global [64 x i32] undef, align 4
      define ptx_kernel void @elemops_kernel(ptr %input, ptr %output) {
        %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        %in = getelementptr i32, ptr %input, i32 %tid
        %out = getelementptr [2 x i32], ptr %output, i32 %tid
      )" + body.str() + "\n ret void }";
    llvm::LLVMContext context;
    llvm::SMDiagnostic diagnostic;
    auto module = llvm::parseAssemblyString(source, diagnostic, context);
    if (!module)
      return llvm::createStringError(diagnostic.getMessage());

    Backend &backend = *getDevice(DeviceKind::CUDASim).getBackend();
    Expected<std::string> image =
        backend.compile(*module, *must(backend.target.createMachine()));
    if (!image)
      return image.takeError();
    int64_t from = toAddress(input.data()), to = toAddress(output.data());
    layout::Nest nest{{kThreads},
                      {{layout::Role::Input, 4, from, {1}},
                       {layout::Role::Output, 4, to, {2}}}};
    std::array<int64_t, 8> values{1, 1, 1, kThreads, 1, 1, from, to};
    return must(backend.load(*image))->launch({values, nest, {}, nullptr});
  }

  alignas(16) std::array<int32_t, kThreads> input;
  /// Keeps the arrays' spans apart.
  std::array<int32_t, 16> gap{};
  alignas(16) std::array<int32_t, 2 * kThreads> output{};
};

TEST_F(Simulator, CatchesAReadPastTheEnd) {
  EXPECT_EQ(
      outcome(run("%x = load <2 x i32>, ptr %in, align 4")),
      "simulated GPU fault in block (0, 0, 0), thread (63, 0, 0): the 8-byte "
      "load at byte 252 of the 256 that operand 0 spans is out of bounds");
}

TEST_F(Simulator, CatchesAReadBeforeTheStart) {
  EXPECT_ERROR(run(R"(%p = getelementptr i8, ptr %in, i32 -1
                      %x = load i8, ptr %p)"),
               "byte -1 of the 256");
}

TEST_F(Simulator, CatchesAMisalignedAccess) {
  EXPECT_ERROR(run("%x = load i32, ptr %in, align 8"), "is misaligned");
}

TEST_F(Simulator, CatchesAndSuppressesBadWrites) {
  EXPECT_ERROR(run("store i64 -1, ptr %out, align 4"),
               "not an output's element");
  EXPECT_ERROR(run("store i32 -1, ptr %in"), "not an output's element");
  EXPECT_EQ(output[1], 0);
  EXPECT_EQ(input[0], 0);
}

TEST_F(Simulator, CatchesAnOverrunOfSharedMemory) {
  EXPECT_ERROR(run(R"(%p = getelementptr i64, ptr addrspace(3) @tile, i32 %tid
                      store i32 0, ptr addrspace(3) %p)"),
               "that a shared variable spans is out of bounds");
}

TEST_F(Simulator, RefusesWhatItCannotSimulate) {
  EXPECT_ERROR(run("%c = call i32 @llvm.nvvm.read.ptx.sreg.smid()"),
               "does not support 'llvm.nvvm.read.ptx.sreg.smid'");
  EXPECT_ERROR(run("%x = atomicrmw add ptr %out, i32 1 monotonic"),
               "does not support 'atomicrmw'");
}

TEST_F(Simulator, HonoursBarriers) {
  constexpr const char *reverse = R"(
    %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %tid
    store i32 %tid, ptr addrspace(3) %mine
    {0}
    %mirror = sub i32 63, %tid
    %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %mirror
    %x = load i32, ptr addrspace(3) %theirs
    store i32 %x, ptr %out)";
  ASSERT_OK(run(
      llvm::formatv(reverse,
                    "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)")
          .str()));
  for (int64_t i = 0; i < kThreads; ++i)
    EXPECT_EQ(output[2 * i], 63 - i);
  ASSERT_OK(run(llvm::formatv(reverse, "").str()));
  EXPECT_NE(output[0], 63);
}

TEST_F(Simulator, ShufflesWithinWarps) {
  auto check = [&](StringRef mode, int control, auto getSource) {
    ASSERT_OK(run(llvm::formatv(R"(
      %x = call i32 @llvm.nvvm.shfl.sync.{0}.i32(i32 -1, i32 %tid, i32 3, i32 {1})
      store i32 %x, ptr %out)",
                                mode, control)
                      .str()));
    for (int64_t i = 0; i < kThreads; ++i)
      EXPECT_EQ(output[2 * i], getSource(i))
          << mode.str() << " in thread " << i;
  };
  check("up", 0, [](int64_t i) { return i % 32 < 3 ? i : i - 3; });
  check("down", 31, [](int64_t i) { return i % 32 > 28 ? i : i + 3; });
  check("bfly", 31, [](int64_t i) { return i ^ 3; });
  check("idx", 24 << 8 | 31, [](int64_t i) { return i / 8 * 8 + 3; });
}

TEST_F(Simulator, PermutesBytes) {
  ASSERT_OK(run(R"(
    %x = call i32 @llvm.nvvm.prmt(i32 u0x33221100, i32 u0x77668844, i32 u0x1D57)
    store i32 %x, ptr %out)"));
  EXPECT_EQ(output[0], 0x11FF8877);
}

TEST_F(Simulator, ApproximatesReciprocals) {
  ASSERT_OK(run(R"(%f = sitofp i32 %tid to float
                   %x = call float @llvm.nvvm.rcp.approx.ftz.f(float %f)
                   store float %x, ptr %out)"));
  EXPECT_EQ(std::bit_cast<float>(output[0]), INFINITY);
  std::set<int32_t> errors;
  for (int64_t i = 1; i < kThreads; ++i)
    errors.insert(output[2 * i] -
                  std::bit_cast<int32_t>(1.0f / static_cast<float>(i)));
  EXPECT_EQ(errors, std::set({-1, 0, 1}));
}

} // namespace
