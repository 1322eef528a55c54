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

TEST_P(WarmCall, AllocatesNothing) {
  constexpr int64_t kSide = 512;
  Program program = compile(getXorSource("?x?xi32"));
  std::vector<int32_t> zeros(kSide * kSide);
  Array a = upload({kSide, kSide}, zeros), out = upload({kSide, kSide}, zeros);
  for (Dims strides : {Dims{kSide, 1}, Dims{0, 1}, Dims{1, kSide}}) {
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
