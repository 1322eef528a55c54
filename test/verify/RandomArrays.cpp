//===- RandomArrays.cpp - Random shapes, layouts and elements -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

#include "llvm/ADT/Sequence.h"

#include <cstring>

using namespace elemops;
using namespace elemops::verify;

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

using Bits = unsigned __int128;

static Bits drawInteger(Random &random, int64_t width) {
  Bits bits = Bits(random()) << 64 | random();
  switch (random.between(0, 9)) {
  case 0:
  case 1:
    return random.between(-2, 4);
  case 2: // A shift count.
    return random.between(-1, width + 1);
  case 3: // A limit.
    return (Bits(1) << (width - 1)) + random.between(-1, 1);
  case 4:
  case 5:
    bits =
        (Bits(1) << random.between(0, width - 1)) + random.pick({-1, 0, 0, 1});
    break;
  case 6:
  case 7:
    bits >>= 128 - random.between(1, width);
    break;
  default:
    return bits;
  }
  return random.chance(35) ? -bits : bits;
}

static Bits drawFloat(Random &random, ElementType type) {
  int64_t width = 8 * getByteWidth(type);
  int64_t fractionBits = type == ElementType::F64   ? 52
                         : type == ElementType::F32 ? 23
                         : type == ElementType::F16 ? 10
                                                    : 7;
  int64_t special = (1 << (width - 1 - fractionBits)) - 1, bias = special / 2;
  // Subnormal, not finite, anywhere, small, or at an integer type's limit.
  int64_t exponent = random.pick<int64_t>(
      {0, special, random.between(0, special), bias + random.between(-2, 8),
       bias + random.between(-2, 8), bias + random.between(-26, 64),
       bias + (8 << random.between(0, 4)) - random.between(0, 2)});
  // Trailing zeros make ties.
  Bits fraction = drawInteger(random, fractionBits)
                  << random.pick<int64_t>({0, random.between(0, fractionBits)});
  return Bits(random.chance(40)) << (width - 1) |
         Bits(std::clamp<int64_t>(exponent, 0, special)) << fractionBits |
         fraction % (Bits(1) << fractionBits);
}

void verify::drawElement(Random &random, ElementType type, uint8_t *element) {
  Bits bits = type == ElementType::I1 ? random.pick<Bits>({0, 0, 1, random()})
              : isFloat(type) ? drawFloat(random, type)
                              : drawInteger(random, 8 * getByteWidth(type));
  std::memcpy(element, &bits, getByteWidth(type));
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

Dims LayoutGenerator::drawShape(Random &random) {
  auto drawExtent = [&](int64_t low, int64_t high) -> int64_t {
    int64_t extent = random.between(low, high);
    if (random.chance(50))
      return extent;
    extent = llvm::alignTo(extent, random.pick({4, 16, 16, 64}));
    return extent + random.pick({-1, 0, 0, 0, 1});
  };
  Dims extents;
  switch (random.between(0, 13)) {
  case 0: // One long row.
    return {drawExtent(1, random.pick({5000, 5000, 100000}))};
  case 1: // Long rows.
    return {random.between(2, 7), drawExtent(200, 4000)};
  case 2: // A short side.
    extents = {drawExtent(50, 3000), random.between(2, 8)};
    break;
  case 3: // Several tiles.
    extents = {drawExtent(30, 260), drawExtent(30, 160)};
    break;
  case 4: // An image.
    return {random.between(1, 30), drawExtent(10, 200), random.between(2, 4)};
  case 5:
  case 6:
    extents = {drawExtent(2, 60), drawExtent(2, 60)};
    break;
  case 7:
  case 8: // A few vectors and a tail.
    return {drawExtent(1, 400)};
  case 9:
  case 10: // Many short axes, in several boxes.
    for (int64_t points = 1; points < 4096 && extents.size() < 6;
         points *= extents.back())
      extents.push_back(random.between(2, random.pick({5, 12, 40})));
    return extents;
  default:
    for (int rank = random.pick({0, 1, 2, 2, 3, 3, 4, 5, 6, 9}), i = 0;
         i < rank; ++i)
      extents.push_back(
          random.chance(2) ? 0 : random.between(1, rank > 4 ? 3 : 12));
    return extents;
  }
  if (random.chance(50))
    std::swap(extents[0], extents[1]);
  if (random.chance(25)) {
    int64_t axis = random.between(0, 2);
    extents.insert(extents.begin() + axis, random.between(1, 3));
  }
  return extents;
}

//===----------------------------------------------------------------------===//
// Layouts
//===----------------------------------------------------------------------===//

SmallVector<unsigned> verify::drawPermutation(Random &random, unsigned size) {
  auto order = llvm::to_vector(llvm::seq(size));
  llvm::shuffle(order.begin(), order.end(), random);
  return order;
}

LayoutGenerator::LayoutGenerator(Random &random, RandomCase &test)
    : random(random), test(test), wildness(random.pick({0, 10, 20, 20, 40})) {
  if (random.chance(25))
    commonOrder = drawPermutation(random, test.shape.size());
}

Dims LayoutGenerator::drawStrides(ArrayRef<int64_t> shape) {
  auto order =
      llvm::to_vector(llvm::reverse(llvm::seq<unsigned>(shape.size())));
  if (random.chance(2 * wildness))
    order = drawPermutation(random, shape.size());
  else if (commonOrder.size() == shape.size())
    order = commonOrder;

  Dims strides(shape.size());
  int64_t stride =
      random.chance(wildness) ? random.pick({2, 2, 3, 4, 5, 9}) : 1;
  bool isPadded = random.chance(wildness), isFlipped = random.chance(wildness);
  for (unsigned axis : order) {
    strides[axis] = isFlipped && random.chance(60) ? -stride : stride;
    stride *= std::max<int64_t>(shape[axis], 1);
    if (isPadded && random.chance(60))
      stride = random.chance(50) ? stride + random.pick({1, 1, 2, 3, 7})
                                 : llvm::alignTo(stride + 1, 16);
  }
  return strides;
}

void LayoutGenerator::drawNeighbour(const Value &value, Placement &placement) {
  size_t tenant = random.between(0, std::ssize(tenants) - 1);
  const Placement &other = test.placements[tenant + 1];
  if (other.isHostScalar)
    return;
  placement.neighbour = tenant + 1;
  if (tenants[tenant].shape == value.shape && random.chance(80))
    placement.strides = other.strides;
  // In place, interleaved or shifted.
  placement.shift =
      random.pick<int64_t>({0, 0, 0, 1, 1, 2, -1, random.between(-99, 99)});
}

unsigned LayoutGenerator::place(const Value &value, bool isOutput) {
  Placement placement{drawStrides(value.shape)};
  if (random.chance(isOutput ? 1 : wildness / 2))
    for (int64_t &stride : placement.strides)
      stride = random.pick<int64_t>({stride, stride, 0, 1});
  if (random.chance(2 * wildness))
    placement.misalignment = random.between(1, 17);
  placement.endsAtGuard = random.chance(placement.misalignment ? 50 : 15);
  placement.isHostScalar = value.kind == Value::Tensor && value.shape.empty() &&
                           !isOutput && random.chance(50);
  if (!tenants.empty() && !placement.isHostScalar && random.chance(20))
    drawNeighbour(value, placement);
  tenants.push_back(value);
  test.placements.push_back(placement);
  return tenants.size();
}
