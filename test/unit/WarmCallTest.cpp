//===- WarmCallTest.cpp - A warm call leaves the heap alone ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include <atomic>
#include <cstdlib>

using namespace elemops;
using namespace elemops::test;

static std::atomic<uint64_t> numAllocations;

// The linker sends this executable's calls of `malloc` and `operator new` here.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void *__real_malloc(size_t size);
void *__real__Znwm(size_t size);

void *__wrap_malloc(size_t size) {
  ++numAllocations;
  return __real_malloc(size);
}

void *__wrap__Znwm(size_t size) {
  ++numAllocations;
  return __real__Znwm(size);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace {

class WarmCall : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(, WarmCall,
                         testing::Values(DeviceKind::CPU, DeviceKind::CUDA),
                         getDeviceName);

TEST_P(WarmCall, SeesWhatChangedSinceTheSameCall) {
  constexpr const char *source = R"(
    func.func @f(%a: tensor<?xi32>, %b: tensor<i32>) -> tensor<?xi32> {{
      %r = elemops.{0} %a, %b : (tensor<?xi32>, tensor<i32>) -> tensor<?xi32>
      return %r : tensor<?xi32>
    })";
  int32_t scalar = 0;
  Array a = upload({4}, {10, 20, 30, 40}), out = upload({4}, {0, 0, 0, 0});
  Array b = Array::rowMajor(&scalar, ElementType::I32, {});
  auto run = [&](const Program &program, const Array &input, int32_t value) {
    scalar = value;
    for (int repeat = 0; repeat < 2; ++repeat) {
      must(device->fill(out.data, 0, 4 * sizeof(int32_t)));
      must(program.call(*device, {input, b}, out));
    }
    return download(out);
  };
  {
    Program divide = compile(llvm::formatv(source, "floordiv").str());
    EXPECT_EQ(run(divide, a, 7), std::vector({1, 2, 4, 5}));
    EXPECT_EQ(run(divide, a, 5), std::vector({2, 4, 6, 8}));
    EXPECT_EQ(run(divide, view(a, 0, {4}, {0}), 5), std::vector(4, 2));
    EXPECT_EQ(run(divide, view(a, 1, {4}, {0}), 5), std::vector(4, 4));
    Array readOnly = out;
    readOnly.readOnly = true;
    EXPECT_ERROR(divide.call(*device, {a, b}, readOnly), "read-only");
    Array moved = a;
    must(divide.inferResults({moved, b}));
    moved.data = static_cast<char *>(a.data) + 1;
    EXPECT_ERROR(divide.call(*device, {moved, b}, out), "not aligned");
    EXPECT_ERROR(divide.inferResults({moved, b}), "not aligned");
    moved.data = nullptr;
    EXPECT_ERROR(divide.call(*device, {moved, b}, out), "null");
  }
  // This one may well be where the last one was.
  Program add = compile(llvm::formatv(source, "add").str());
  EXPECT_EQ(run(add, a, 5), std::vector({15, 25, 35, 45}));
}

TEST_P(WarmCall, AllocatesNothing) {
  constexpr int64_t kSide = 512;
  Program program = compile(getXorSource("?x?xi32"));
  std::vector<int32_t> zeros(kSide * kSide);
  Array a = upload({kSide, kSide}, zeros), out = upload({kSide, kSide}, zeros);
  for (const Dims &strides : {Dims{kSide, 1}, Dims{0, 1}, Dims{1, kSide}}) {
    std::array<Array, 2> arguments{out, view(a, 0, a.shape, strides)};
    auto countAllocations = [&] {
      uint64_t before = numAllocations;
      must(program.inferResults(arguments));
      must(program.call(*device, arguments, out));
      return numAllocations - before;
    };
    EXPECT_GT(countAllocations(), 0u);
    EXPECT_EQ(countAllocations(), 0u);
  }
}

} // namespace
