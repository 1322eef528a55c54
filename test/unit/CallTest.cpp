//===- CallTest.cpp - Calls, on every device ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include <cfenv>
#include <random>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

using namespace elemops;
using namespace elemops::test;

namespace {

class Call : public DeviceTest {};
INSTANTIATE_FOR_DEVICES(Call, DeviceKind::Reference);

TEST_P(Call, RefusesBadArraysBeforeWriting) {
  Program program = compile(getXorSource("?xi32"));
  Array a = upload({4}, {1, 2, 3, 4}), out = upload({4}, {9, 9, 9, 9});
  auto callWith = [&](auto change) {
    Array changed = out;
    change(changed);
    return program.call(*device, {a, a}, changed);
  };
  EXPECT_ERROR(program.call(*device, a, out),
               "has 2 arguments, but was given 1");
  EXPECT_ERROR(callWith([](Array &o) { o.type = ElementType::UI32; }),
               "result 0 has element type ui32, but the function declares i32");
  EXPECT_ERROR(callWith([](Array &o) { o.shape = {2, 2}; }), "declares [?]");
  EXPECT_ERROR(callWith([](Array &o) { o.shape = {3}; }), "arguments give [4]");
  EXPECT_ERROR(callWith([](Array &o) { o.shape = {-4}; }), "negative extent");
  EXPECT_ERROR(callWith([](Array &o) { o.strides = {0}; }), "overlaps itself");
  EXPECT_ERROR(callWith([](Array &o) { o.readOnly = true; }), "read-only");
  EXPECT_ERROR(callWith([](Array &o) { o.data = nullptr; }), "data is null");
  EXPECT_ERROR(
      callWith([](Array &o) { o.data = static_cast<char *>(o.data) + 2; }),
      "not aligned");
  EXPECT_ERROR(callWith([](Array &o) { o.place = {Place::CUDA, 99}; }),
               "result 0 is on CUDA device 99");
  EXPECT_EQ(download(out), Values(4, 9));
}

TEST_P(Call, ReadsOffsetAndReversedViews) {
  Program program = compile(R"(
    func.func @copy(%a: tensor<?xi32>, %cell: tensor<i32>, %fill: memref<?xi32>)
        -> tensor<?xi32> {
      elemops.store %cell, %fill : tensor<i32>, memref<?xi32>
      return %a : tensor<?xi32>
    })");
  Array a = upload({3}, {0, 1, 2}), y = upload({2}, {4, 5});
  Array fill = upload({3}, {9, 9, 9}), out = upload({3}, {9, 9, 9});
  ASSERT_OK(program.call(
      *device, {view(a, 2, {3}, {-1}), view(y, 1, {}, {}), fill}, out));
  EXPECT_EQ(download(fill), Values(3, 5));
  EXPECT_EQ(download(out), (Values{2, 1, 0}));
}

TEST_P(Call, ReadsOneBufferAsTwoTypes) {
  Program program = compile(R"(
    func.func @sum(%a: tensor<?xi32>, %b: tensor<?xf32>) -> tensor<?xf32> {
      %real = elemops.cast %a : (tensor<?xi32>) -> tensor<?xf32>
      %sum = elemops.add %real, %b : tensor<?xf32>
      return %sum : tensor<?xf32>
    })");
  constexpr int64_t kCount = 1001;
  Values fields;
  for (int64_t i = 0; i < kCount; ++i)
    llvm::append_values(fields, 3, llvm::bit_cast<int32_t>(0.5F));
  Array records = upload({2 * kCount}, fields);
  Array reals = view(records, 1, {kCount}, {2});
  reals.type = ElementType::F32;
  Array out = upload(ElementType::F32, {kCount}, std::vector<float>(kCount));
  ASSERT_OK(
      program.call(*device, {view(records, 0, {kCount}, {2}), reals}, out));
  EXPECT_EQ(download<float>(out), std::vector(kCount, 3.5F));
}

TEST_P(Call, FollowsMemRefLayouts) {
  Program program = compile(R"(
    !odd = memref<?xi32, strided<[2], offset: 1>>
    func.func @swap(%a: memref<?xi32, strided<[2]>>, %b: !odd) {
      %x = elemops.load %a : memref<?xi32, strided<[2]>>
      %y = elemops.load %b : !odd
      elemops.store %y, %a : tensor<?xi32>, memref<?xi32, strided<[2]>>
      elemops.store %x, %b : tensor<?xi32>, !odd
      return
    })");
  Array all = upload({6}, countTo(6));
  Array even = view(all, 0, 3, 2), odd = view(all, 1, 3, 2);
  EXPECT_ERROR(program.call(*device, {view(all, 0, 3, 1), odd}, {}),
               "argument 0 has strides [1], but its memref type asks for [2]");
  EXPECT_ERROR(program.call(*device, {odd, odd}, {}),
               "argument 1 overlaps argument 0");
  ASSERT_OK(program.call(*device, {even, odd}, {}));
  EXPECT_EQ(download(all), Values({1, 0, 3, 2, 5, 4}));
}

TEST_P(Call, LoadsViewsOfMemRefs) {
  Program program = compile(R"(
    !plane = memref<2x2xi32, strided<[3, 2], offset: 6>>
    !turned = memref<2x2xi32, strided<[2, 3], offset: 6>>
    func.func @f(%m: memref<2x2x3xi32>) -> tensor<2x2xi32> {
      %p = memref.subview %m[1, 0, 0] [1, 2, 2] [1, 1, 2] : memref<2x2x3xi32> to !plane
      %t = memref.transpose %p (i, j) -> (j, i) : !plane to !turned
      %x = elemops.load %t : !turned
      return %x : tensor<2x2xi32>
    })");
  Array out = upload({2, 2}, Values(4));
  ASSERT_OK(program.call(*device, upload({2, 2, 3}, countTo(12)), out));
  EXPECT_EQ(download(out), Values({6, 9, 8, 11}));
}

TEST_P(Call, StoresToViewsOfMemRefs) {
  Program program = compile(R"(
    !column = memref<2xi32, strided<[3], offset: ?>>
    !row = memref<2xi32, strided<[-1], offset: 4>>
    func.func @f(%m: memref<2x3xi32>) {
      %last = arith.constant 2 : index
      %column = memref.subview %m[0, %last] [2, 1] [1, 1] : memref<2x3xi32> to !column
      %row = memref.subview %m[1, 1] [1, 2] [1, -1] : memref<2x3xi32> to !row
      %x = elemops.load %column : !column
      %y = elemops.load %row : !row
      elemops.store %x, %row : tensor<2xi32>, !row
      elemops.store %y, %column : tensor<2xi32>, !column
      return
    })");
  Array all = upload({2, 3}, countTo(6));
  ASSERT_OK(program.call(*device, all, {}));
  EXPECT_EQ(download(all), Values({0, 1, 4, 5, 2, 3}));
}

TEST_P(Call, KeepsViewsInsideTheirArrays) {
  Program program = compile(R"(
    !view = memref<2xi32, strided<[1], offset: 2>>
    func.func @f(%m: memref<?xi32>) {
      %view = memref.subview %m[2] [2] [1] : memref<?xi32> to !view
      %x = elemops.constant dense<7> : tensor<i32>
      elemops.store %x, %view : tensor<i32>, !view
      return
    })");
  Array all = upload({4}, countTo(4));
  EXPECT_ERROR(program.call(*device, view(all, 0, 3, 1), {}),
               "reaches outside its source");
  EXPECT_EQ(download(all), countTo(4));
  ASSERT_OK(program.call(*device, all, {}));
  EXPECT_EQ(download(all), Values({0, 1, 7, 7}));
}

TEST_P(Call, KeepsSubnormals) {
  Program program = compile(R"(
    func.func @f(%a: tensor<?xf32>) -> tensor<?xbf16> {
      %s = elemops.add %a, %a : tensor<?xf32>
      %r = elemops.cast %s : (tensor<?xf32>) -> tensor<?xbf16>
      return %r : tensor<?xbf16>
    })");
  Array a = upload(ElementType::F32, {99}, Values(99, 0x30000));
  Array out = upload(ElementType::BF16, {99}, std::vector<uint16_t>(99));
  std::fenv_t saved;
  std::fegetenv(&saved);
#ifdef __SSE__
  if (device->getKind() == DeviceKind::CPU)
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
  EXPECT_OK(program.call(*device, a, out));
  std::fesetenv(&saved);
  EXPECT_EQ(download<uint16_t>(out), std::vector<uint16_t>(99, 6));
}

TEST_P(Call, ReadsInputsAsTheyWere) {
  Program program = compile(R"(
    func.func @add(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
      %r = elemops.add %a, %b : tensor<?x?xi32>
      return %r : tensor<?x?xi32>
    })");
  Array a = upload({2, 2}, countTo(4)), transposed = view(a, 0, {2, 2}, {1, 2});
  ASSERT_OK(program.call(*device, {a, transposed}, a));
  EXPECT_EQ(download(a), Values({0, 3, 3, 6}));

  if (device->getKind() == DeviceKind::Reference)
    return;
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "launch 1 of 2: a copy of argument 1",
                      must(program.explain(*device, {a, transposed}, a)));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "launch 1 of 1",
                      must(program.explain(*device, {a, a}, a)));
}

TEST_P(Call, ReadsWhatAnEarlierLaunchOverwrote) {
  Program program = compile(R"(
    func.func @f(%a: tensor<2xi32>, %b: tensor<3xi32>) -> (tensor<2xi32>, tensor<3xi32>) {
      %x = elemops.not %a : tensor<2xi32>
      %y = elemops.not %b : tensor<3xi32>
      return %x, %y : tensor<2xi32>, tensor<3xi32>
    })");
  Array all = upload({5}, countTo(5));
  ASSERT_OK(program.call(*device, {view(all, 0, 2, 1), view(all, 2, 3, 1)},
                         {view(all, 3, 2, 1), view(all, 0, 3, 1)}));
  EXPECT_EQ(download(all), Values({~2, ~3, ~4, ~0, ~1}));
}

TEST_P(Call, GathersFromItsOwnOutput) {
  Program program = compile(R"(
    func.func @f(%a: tensor<?x?xi32>) -> tensor<?xi32> {
      %r = elemops.reshape %a to [-1] : (tensor<?x?xi32>) -> tensor<?xi32>
      return %r : tensor<?xi32>
    })");
  Array all = upload({6}, countTo(6));
  ASSERT_OK(program.call(*device, view(all, 2, {3, 2}, {-1, 3}), all));
  EXPECT_EQ(download(all), Values({2, 5, 1, 4, 0, 3}));
}

TEST_P(Call, TakesScalarsAndConstants) {
  Program program = compile(R"(
    func.func @f(%s: tensor<i32>) -> tensor<3xi32> {
      %c = elemops.constant dense<[10, 20, 30]> : tensor<3xi32>
      %r = elemops.add %c, %s : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
      return %r : tensor<3xi32>
    })");
  Array out = upload({3}, Values(3));
  int32_t onHost = -1;
  ASSERT_OK(program.call(*device,
                         Array::rowMajor(&onHost, ElementType::I32, {}), out));
  EXPECT_EQ(download(out), Values({9, 19, 29}));
  ASSERT_OK(program.call(*device, upload({}, {5}), out));
  EXPECT_EQ(download(out), Values({15, 25, 35}));
}

TEST_P(Call, ReachesPast32BitOffsets) {
  // Two small blocks, so far apart that only they are ever paged in.
  constexpr int64_t kDistance = (int64_t{1} << 32) + 64, kSide = 100;
  constexpr int64_t kCount = kSide * kSide, kBlockBytes = 3 * kCount;
  Program program = compile(getXorSource("?x?x?xi8"));
  Buffer memory = must(device->allocate(kDistance + kBlockBytes));
  Array all{memory.get(), ElementType::I8, {}, {}, device->getPlace()};
  std::mt19937 random(1);

  // Rows, a transpose, a broadcast, a reversal and a step.
  for (auto [offset, row, column] : {std::array<int64_t, 3>{0, kSide, 1},
                                     {0, 1, kSide},
                                     {1, 0, 1},
                                     {kCount - 1, -kSide, -1},
                                     {0, 7, 3}}) {
    std::array<std::vector<uint8_t>, 2> blocks;
    for (auto [i, block] : llvm::enumerate(blocks)) {
      std::generate_n(std::back_inserter(block), kBlockBytes, std::ref(random));
      must(device->upload(view(all, i * kDistance, {}, {}).data, block.data(),
                          kBlockBytes));
    }
    Dims shape{2, kSide, kSide}, dense{kDistance, kSide, 1};
    ASSERT_OK(program.call(*device,
                           {view(all, offset, shape, {kDistance, row, column}),
                            view(all, kCount, shape, dense)},
                           view(all, 2 * kCount, shape, dense)));
    for (auto [i, block] : llvm::enumerate(blocks)) {
      for (int64_t j = 0; j < kCount; ++j)
        block[2 * kCount + j] =
            block[offset + j / kSide * row + j % kSide * column] ^
            block[kCount + j];
      EXPECT_TRUE(download<uint8_t>(view(all, i * kDistance, kBlockBytes, 1)) ==
                  block)
          << "block " << i << ", strides " << row << " and " << column;
    }
  }
}

TEST_P(Call, SkipsEmptyLaunches) {
  Program program = compile(getXorSource("?xi32"));
  Array empty =
      Array::rowMajor(nullptr, ElementType::I32, 0, device->getPlace());
  Statistics before = getStatistics();
  EXPECT_OK(program.call(*device, {upload({1}, {7}), empty}, empty));
  EXPECT_EQ(getStatistics().kernelsCompiled, before.kernelsCompiled);
  EXPECT_EQ(getStatistics().diskCacheHits, before.diskCacheHits);
}

TEST_P(Call, IsThreadSafe) {
  constexpr int32_t kThreads = 8, kSize = 100000;
  Program program = compile(getXorSource("?xi32"));
  Array input = upload({kSize}, countTo(kSize));
  std::vector<Array> masks, outputs;
  for (int32_t i = 0; i < kThreads; ++i) {
    masks.push_back(upload({1}, {i}));
    outputs.push_back(upload({kSize}, Values(kSize)));
  }
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int32_t i = 0; i < kThreads; ++i)
    threads.emplace_back([&, i] {
      for (int repeat = 0; repeat < 5; ++repeat)
        EXPECT_OK(program.call(*device, {input, masks[i]}, outputs[i]));
    });
  for (auto [mask, thread] : llvm::enumerate(threads)) {
    thread.join();
    Values expected = countTo(kSize);
    for (int32_t &value : expected)
      value ^= static_cast<int32_t>(mask);
    EXPECT_TRUE(download(outputs[mask]) == expected);
  }
}

TEST_P(Call, ReportsExhaustedMemory) {
  EXPECT_ERROR(device->allocate(size_t{1} << 48), "out of");
}

TEST_P(Call, CopiesFillsAndTimes) {
  Array from = upload({3}, countTo(3)), to = upload({3}, Values(3));
  auto copyAndFill = [&] {
    must(device->copy(to.data, from.data, 12));
    return device->fill(to.data, 0xFF, 4);
  };
  EXPECT_GT(must(device->time(copyAndFill)), 0);
  EXPECT_EQ(download(to), Values({-1, 1, 2}));
}

TEST(Fork, ChildCompilesAndCallsOnAllCores) {
  constexpr int32_t kSize = 1 << 20;
  Values input = countTo(kSize), output(kSize);
  auto xorWithItself = [&](StringRef type, ElementType element) {
    Array a = Array::rowMajor(input.data(), element, kSize);
    Array out = Array::rowMajor(output.data(), element, kSize);
    llvm::fill(output, 1);
    must(compile(getXorSource(type))
             .call(getDevice(DeviceKind::CPU), {a, a}, out));
    return output == Values(kSize);
  };
  ASSERT_TRUE(xorWithItself("?xi32", ElementType::I32));
  pid_t child = fork();
  if (child == 0)
    _exit(xorWithItself("?xui32", ElementType::UI32) ? 0 : 1);
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

} // namespace
