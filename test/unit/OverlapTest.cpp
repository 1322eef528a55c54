//===- OverlapTest.cpp - Overlap against brute force ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Layout/Overlap.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <set>

using namespace elemops::layout;

namespace {

struct View {
  int64_t address, elementBytes;
  std::vector<int64_t> sizes, strides;

  operator Footprint() const { return {address, elementBytes, sizes, strides}; }

  std::multiset<int64_t> getBytes() const {
    std::vector<int64_t> bytes(elementBytes);
    std::iota(bytes.begin(), bytes.end(), address);
    for (auto [size, stride] : llvm::zip(sizes, strides))
      for (int64_t byte : std::exchange(bytes, {}))
        for (int64_t i = 0; i < size; ++i)
          bytes.push_back(byte + i * stride * elementBytes);
    return {bytes.begin(), bytes.end()};
  }
};

View drawView(std::mt19937 &random) {
  auto between = [&](int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % (high - low + 1));
  };
  View view{0, int64_t{1} << between(0, 3)};
  view.address = 4096 + (between(-40, 40) & -view.elementBytes);
  for (int64_t axis = between(0, 4); axis > 0; --axis) {
    view.sizes.push_back(between(0, 30) == 0 ? 0 : between(1, 4));
    view.strides.push_back(between(-25, 25));
  }
  return view;
}

Overlap toOverlap(bool overlaps) {
  return overlaps ? Overlap::Yes : Overlap::No;
}

TEST(Overlap, PairsAgreeWithBruteForce) {
  std::mt19937 random(1);
  for (int i = 0; i < 20000; ++i) {
    View a = drawView(random), b = drawView(random);
    std::multiset<int64_t> bytes = a.getBytes();
    bool shares = llvm::any_of(
        b.getBytes(), [&](int64_t byte) { return bytes.contains(byte); });
    ASSERT_EQ(findOverlap(a, b), toOverlap(shares)) << "case " << i;
  }
}

TEST(Overlap, SelfAgreesWithBruteForce) {
  std::mt19937 random(2);
  for (int i = 0; i < 20000; ++i) {
    View view = drawView(random);
    std::multiset<int64_t> bytes = view.getBytes();
    bool repeats = std::ranges::adjacent_find(bytes) != bytes.end();
    ASSERT_EQ(findSelfOverlap(view), toOverlap(repeats)) << "case " << i;
  }
}

TEST(Overlap, HugeSlicesAreDecided) {
  constexpr int64_t n = int64_t{1} << 40, side = 1 << 20;
  EXPECT_EQ(findOverlap(View{0, 4, {n}, {2}}, View{4, 4, {n}, {2}}),
            Overlap::No);
  EXPECT_EQ(findOverlap(View{0, 4, {n}, {6}}, View{4, 4, {n}, {4}}),
            Overlap::No);
  EXPECT_EQ(findOverlap(View{0, 4, {n}, {6}}, View{4, 4, {n}, {5}}),
            Overlap::Yes);
  // The two halves of a matrix with an odd pitch, one of them transposed.
  View left{0, 1, {side, side}, {2 * side + 1, 1}};
  View right{side, 1, {side, side}, {1, 2 * side + 1}};
  EXPECT_EQ(findOverlap(left, right), Overlap::No);
  --right.address;
  EXPECT_EQ(findOverlap(left, right), Overlap::Yes);
  EXPECT_EQ(findSelfOverlap(View{0, 1, {side, side}, {side + 1, side}}),
            Overlap::No);
}

TEST(Overlap, GivesUpOnASubsetSum) {
  std::mt19937_64 random(3);
  View a{0, 1}, b{0, 1};
  for (View *view : {&a, &b}) {
    view->sizes.assign(16, 2);
    for (int axis = 0; axis < 16; ++axis)
      view->strides.push_back(static_cast<int64_t>(random() >> 12));
  }
  b.address = 1;
  EXPECT_EQ(findOverlap(a, b), Overlap::Unknown);
}

} // namespace
