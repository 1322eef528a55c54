//===- ReplayTest.cpp - The same layouts at other addresses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TestSupport.h"

#include "Call/BoundLaunch.h"

#include <random>

using namespace elemops;
using namespace elemops::test;

namespace {

struct Layout {
  ElementType type;
  /// Without any, the array is a scalar on the host.
  Dims shape, strides;
};

/// Calls a function many times on arrays that wander through one buffer, and
/// compares all of that with the interpreter's.
class Replay : public DeviceTest {
protected:
  void replay(StringRef source, ArrayRef<Layout> layouts);

private:
  /// Each array has a home to itself, and lies in the middle of some home.
  static constexpr int64_t kHomeBytes = 8192;
  int64_t draw(int64_t limit) { return static_cast<int64_t>(random() % limit); }
  void wander(ArrayRef<Layout> layouts, std::vector<int64_t> &offsets);

  std::mt19937_64 random{1};
};
INSTANTIATE_FOR_DEVICES(Replay);

/// Moves one array, or all in its home. Most moves keep the alignment, so that
/// only the neighbours tell a call from the one before.
void Replay::wander(ArrayRef<Layout> layouts, std::vector<int64_t> &offsets) {
  int64_t unit = getMoveUnit(GetParam() != DeviceKind::CPU);
  int64_t count = std::ssize(layouts), moved = draw(count);
  int64_t &offset = offsets[moved];
  int64_t width = getByteWidth(layouts[moved].type);
  int64_t neighbour = offsets[draw(count)] & -width;
  int64_t home = moved * kHomeBytes + kHomeBytes / 2 + unit * (draw(9) - 4);
  switch (draw(10)) {
  case 0: // Aliased.
    offset = neighbour;
    break;
  case 1: // Interleaved, if the strides leave room.
    offset = neighbour + (draw(2) ? width : -width);
    break;
  case 2: // Overlapping.
    offset = (neighbour & -unit) + offset % unit + unit * (draw(5) - 2);
    break;
  case 3:
    offset = home + (draw(2) ? width : 16) * draw(2);
    break;
  case 4:
  case 5: {
    int64_t shift = unit * (draw(5) - 2), shared = offset / kHomeBytes;
    for (int64_t &other : offsets)
      other += other / kHomeBytes == shared ? shift : 0;
    break;
  }
  default:
    offset = home + offset % unit;
  }
}

void Replay::replay(StringRef source, ArrayRef<Layout> layouts) {
  Program program = compile(source);
  size_t numArguments = program.getSignature().arguments.size();
  std::vector<uint8_t> expected(layouts.size() * kHomeBytes);
  Array memory = upload(ElementType::UI8, {std::ssize(expected)}, expected);
  std::vector<int64_t> offsets(layouts.size());
  for (int64_t i = 0; i < std::ssize(offsets); ++i)
    offsets[i] = i * kHomeBytes + kHomeBytes / 2;

  alignas(16) std::array<uint64_t, 8> scalars;
  int64_t scalar = 0;
  auto call = [&](Device &device, void *base) {
    SmallVector<Array> arrays;
    for (auto [layout, offset] : llvm::zip(layouts, offsets))
      arrays.push_back(layout.shape.empty()
                           ? Array{&scalars[scalar], layout.type}
                           : Array{static_cast<char *>(base) + offset,
                                   layout.type, layout.shape, layout.strides,
                                   device.getPlace()});
    return outcome(program.call(device,
                                ArrayRef(arrays).take_front(numArguments),
                                ArrayRef(arrays).drop_front(numArguments)));
  };

  int numRun = 0;
  for (int step = 0; step < 200; ++step) {
    SCOPED_TRACE(testing::PrintToString(offsets));
    ASSERT_GT(std::ranges::min(offsets), kHomeBytes / 8);
    ASSERT_LT(std::ranges::max(offsets), std::ssize(expected) - kHomeBytes / 8);
    std::ranges::generate(expected, std::ref(random));
    for (uint64_t &word : scalars)
      word = random() >> draw(64);
    scalar = 2 * draw(4);
    must(device->upload(memory.data, expected.data(), expected.size()));

    std::string verdict = call(*device, memory.data);
    ASSERT_EQ(verdict, call(getDevice(DeviceKind::Reference), expected.data()));
    ASSERT_TRUE(download<uint8_t>(memory) == expected);
    numRun += verdict == "ok";
    wander(layouts, offsets);
  }
  EXPECT_GT(numRun, 100);
}

using enum ElementType;

TEST_P(Replay, Dense) {
  Layout dense{I16, {75}, {1}};
  replay(getXorSource("?xi16"), {dense, dense, dense});
}

TEST_P(Replay, ReversedAndBroadcast) {
  replay(getXorSource("?x?xi64"), {{I64, {3, 10}, {-10, -1}},
                                   {I64, {3, 10}, {0, 1}},
                                   {I64, {3, 10}, {10, -1}}});
}

TEST_P(Replay, TwoOutputsWithGaps) {
  Layout pairs{I64, {20}, {2}};
  replay(R"(
    func.func @f(%a: tensor<?xi64>, %b: tensor<?xi64>)
        -> (tensor<?xi64>, tensor<?xi64>) {
      %sum = elemops.add %a, %b : tensor<?xi64>
      %difference = elemops.sub %a, %b : tensor<?xi64>
      return %sum, %difference : tensor<?xi64>, tensor<?xi64>
    })",
         {pairs, pairs, pairs, pairs});
}

TEST_P(Replay, HostScalar) {
  for (ElementType type : {I32, I128}) {
    Layout dense{type, {21}, {1}};
    replay(llvm::formatv(R"(
      func.func @f(%a: tensor<?x{0}>, %b: tensor<{0}>) -> tensor<?x{0}> {{
        %r = elemops.floordiv %a, %b
            : (tensor<?x{0}>, tensor<{0}>) -> tensor<?x{0}>
        return %r : tensor<?x{0}>
      })",
                         getName(type))
               .str(),
           {dense, {type}, dense});
  }
}

TEST_P(Replay, GatherAndConstant) {
  replay(R"(
    func.func @f(%a: tensor<2x3xi32>) -> tensor<3x2xi32> {
      %c = elemops.constant dense<[[1, 2], [3, 5], [8, 13]]> : tensor<3x2xi32>
      %flat = elemops.reshape %a to [3, 2]
          : (tensor<2x3xi32>) -> tensor<3x2xi32>
      %r = elemops.add %flat, %c : tensor<3x2xi32>
      return %r : tensor<3x2xi32>
    })",
         {{I32, {2, 3}, {1, 2}}, {I32, {3, 2}, {2, 1}}});
}

/// What repeating a call takes for granted of the planner.
TEST(AddressPeriod, DistantOperandsMoveWithoutChangingThePlan) {
  std::mt19937_64 random(1);
  auto pick = [&](ArrayRef<int64_t> values) {
    return values[random() % values.size()];
  };
  for (int round = 0; round < 20000; ++round) {
    layout::Nest nest{{pick({1, 3, 64, 100}), pick({2, 3, 16, 100, 512})}};
    for (int64_t i = 0; i < 3; ++i) {
      int64_t width = pick({1, 2, 4, 8, 16});
      int64_t step = pick({1, 1, 1, 2, 3, 4, 8, -1, -2}), inner = random() % 2;
      layout::PerAxis strides(2, std::abs(step) * nest.sizes[inner] +
                                     pick({0, 0, 1, 4}));
      strides[inner] = step;
      nest.operands.push_back(
          {i == 2 ? layout::Role::Output : layout::Role::Input, width,
           ((i + 1) << 32) + width * pick({0, 0, 1, 2, 3, 4, 8}), strides});
    }
    for (auto target : {layout::Target::gpu(), layout::Target::cpu(64)}) {
      layout::Nest here = nest, there = nest;
      for (layout::Operand &operand : there.operands)
        operand.address += layout::kAddressPeriod * pick({1, 2, 3, 4, 8, 21});
      ASSERT_TRUE(makePlan(here, target) == makePlan(there, target)) << round;
    }
  }
}

} // namespace
