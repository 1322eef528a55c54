//===- RandomCase.cpp - A random program on random layouts ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RandomCase.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"

#include <random>

using namespace elemops;
using namespace elemops::test;
using enum ElementType;
using llvm::formatv;

namespace {

/// Leans towards the layouts that have plans of their own, and their borders.
class Generator {
public:
  Generator(uint64_t seed, RandomCase &test) : random(seed), test(test) {}
  void run();

private:
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % (high - low + 1));
  }
  bool chance(int percent) { return between(0, 99) < percent; }
  template <typename T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[between(0, options.size() - 1)];
  }

  int64_t drawExtent(int64_t low, int64_t high);
  Dims drawShape();
  SmallVector<unsigned> drawOrder(unsigned rank);
  Dims drawStrides(ArrayRef<int64_t> extents);
  void addArray(ElementType type, ArrayRef<int64_t> extents, bool isOutput);
  void addInput(ElementType type, bool mayBroadcast = true);
  void addOutput(ElementType type) { addArray(type, shape, true); }
  void shareMemory(PlacedArray &array, const PlacedArray &other);
  void drawProgram();
  void fillArenas();

  std::mt19937_64 random;
  RandomCase &test;
  Dims shape;
  SmallVector<unsigned> commonOrder;
  /// The percentage of arrays that have each kind of irregularity.
  int wildness = 0;
};

} // namespace

int64_t Generator::drawExtent(int64_t low, int64_t high) {
  int64_t extent = between(low, high);
  if (chance(50))
    return extent;
  return llvm::alignTo(extent, pick({4, 16, 16, 64})) + pick({-1, 0, 0, 0, 1});
}

Dims Generator::drawShape() {
  Dims extents;
  switch (between(0, 7)) {
  case 0: // One long row.
    return {drawExtent(1, pick({100, 5000, 100000}))};
  case 1: // Long rows.
    return {between(2, 7), drawExtent(200, 6000)};
  case 2: // A short side.
    extents = {drawExtent(50, 5000), between(2, 8)};
    break;
  case 3: // Several tiles.
    extents = {drawExtent(30, 280), drawExtent(30, 280)};
    break;
  case 4: // An image.
    return {between(1, 30), drawExtent(10, 200), between(2, 4)};
  case 5:
    extents = {drawExtent(2, 70), drawExtent(2, 70)};
    break;
  default:
    for (int64_t rank = pick({0, 1, 2, 3, 3, 4, 5, 6, 9}), i = 0; i < rank; ++i)
      extents.push_back(chance(2) ? 0 : between(1, rank > 4 ? 4 : 12));
    return extents;
  }
  if (chance(50))
    std::swap(extents[0], extents[1]);
  if (chance(25))
    extents.insert(extents.begin() + between(0, 2), between(1, 3));
  return extents;
}

SmallVector<unsigned> Generator::drawOrder(unsigned rank) {
  auto order = llvm::to_vector(llvm::seq(rank));
  llvm::shuffle(order.begin(), order.end(), random);
  return order;
}

Dims Generator::drawStrides(ArrayRef<int64_t> extents) {
  Dims strides(extents.size());
  int64_t stride = chance(wildness) ? pick({2, 2, 3, 4, 5}) : 1;
  bool isPadded = chance(wildness), isFlipped = chance(wildness);
  bool isPermuted =
      extents.size() != commonOrder.size() || chance(2 * wildness);
  for (unsigned axis : isPermuted ? drawOrder(extents.size()) : commonOrder) {
    strides[axis] = isFlipped && chance(60) ? -stride : stride;
    stride *= std::max<int64_t>(extents[axis], 1);
    if (isPadded && chance(60))
      stride = chance(50) ? stride + pick({1, 1, 2, 3, 7})
                          : llvm::alignTo(stride + 1, 16);
  }
  return strides;
}

void Generator::shareMemory(PlacedArray &array, const PlacedArray &other) {
  array.arena = other.arena;
  int64_t elementBytes = getByteWidth(array.layout.type);
  array.offset = other.offset & -elementBytes;
  if (array.layout.shape == other.layout.shape && chance(80))
    array.layout.strides = other.layout.strides;
  // In place, interleaved or shifted.
  array.offset +=
      elementBytes * pick<int64_t>({0, 0, 1, 1, 1, 2, -1, between(-99, 99)});
}

void Generator::addArray(ElementType type, ArrayRef<int64_t> extents,
                         bool isOutput) {
  PlacedArray array{{nullptr, type, Dims(extents), drawStrides(extents)}};
  if (!isOutput && chance(wildness / 2))
    for (int64_t &stride : array.layout.strides)
      stride = pick<int64_t>({stride, stride, 0, 1});

  array.isHostScalar = extents.empty() && !isOutput && chance(50);
  const PlacedArray *other =
      test.arrays.empty() ? nullptr
                          : &test.arrays[between(0, test.arrays.size() - 1)];
  if (other && !other->isHostScalar && !array.isHostScalar && chance(20)) {
    shareMemory(array, *other);
  } else {
    array.arena = test.arenas.size();
    test.arenas.emplace_back();
  }
  test.arrays.push_back(array);
}

void Generator::addInput(ElementType type, bool mayBroadcast) {
  Dims extents = shape;
  if (mayBroadcast && chance(30))
    for (int64_t &extent : extents)
      extent = chance(50) ? 1 : extent;
  addArray(type, extents, false);
}

void Generator::drawProgram() {
  ElementType type = pick({I8, UI8, I16, I16, I32, UI32, I64, I128});
  ElementType other = pick({I1, I8, I16, I32, I64, I128, F16, F32, F64});
  auto spell = [&](ElementType element) {
    return llvm::join(SmallVector<StringRef>(shape.size(), "?x"), "") +
           getName(element).str();
  };
  // {0} and {1} are tensors of the two types, {2} is a memref of the first and
  // {3} a scalar. {4} is an argument for the op at hand.
  auto setSource = [&](const char *format, const std::string &extra = "") {
    std::string strides =
        llvm::join(SmallVector<StringRef>(shape.size(), "?"), ", ");
    test.source = formatv(
        /*Validate=*/false, format, "tensor<" + spell(type) + ">",
        "tensor<" + spell(other) + ">",
        "memref<" + spell(type) + ", strided<[" + strides + "], offset: ?>>",
        "tensor<" + getName(type).str() + ">", extra);
  };

  switch (between(0, shape.empty() ? 7 : 9)) {
  case 0:
  case 1:
    type = chance(15) ? I1 : type;
    test.source = getXorSource(spell(type));
    addInput(type, false), addInput(type), addOutput(type);
    return;
  case 2:
  case 3:
    if (chance(50))
      std::swap(type, other);
    setSource(R"(
      func.func @cast(%a: {0}) -> {1} {{
        %r = elemops.cast %a : ({0}) -> {1}
        return %r : {1}
      })");
    addInput(type, false), addOutput(other);
    return;
  case 4:
    setSource(R"(
      func.func @divmod(%a: {0}, %b: {0}) -> ({0}, {0}) {{
        %q, %r = elemops.divmod %a, %b : ({0}, {0}) -> ({0}, {0})
        return %q, %r : {0}, {0}
      })");
    addInput(type, false), addInput(type), addOutput(type), addOutput(type);
    return;
  case 5:
    setSource(R"(
      func.func @scalar(%a: {0}, %b: {3}) -> {0} {{
        %r = elemops.{4} %a, %b : ({0}, {3}) -> {0}
        return %r : {0}
      })",
              pick({"add", "floordiv"}));
    addInput(type, false), addArray(type, {}, false), addOutput(type);
    return;
  case 6:
    setSource(R"(
      func.func @swap(%a: {2}, %b: {2}) {{
        %x = elemops.load %a : {2}
        %y = elemops.load %b : {2}
        elemops.store %y, %a : {0}, {2}
        elemops.store %x, %b : {0}, {2}
        return
      })");
    addOutput(type), addOutput(type);
    return;
  case 7:
    other = I1;
    setSource(R"(
      func.func @select(%a: {0}, %b: {0}, %c: {1}) -> ({0}, {1}) {{
        %s = elemops.select %c, %a, %b : ({1}, {0}, {0}) -> {0}
        %t = elemops.cmp lt %s, %b : ({0}, {0}) -> {1}
        return %s, %t : {0}, {1}
      })");
    addInput(type, false), addInput(type), addInput(I1), addOutput(type),
        addOutput(I1);
    return;
  case 8: {
    std::string iota;
    llvm::raw_string_ostream os(iota);
    for (size_t axis = 0; axis < shape.size(); ++axis)
      os << formatv("%c{0} = arith.constant {0} : index\n"
                    "%n{0} = tensor.dim %a, %c{0} : tensor<{1}>\n",
                    axis, spell(type));
    os << "%i = elemops.iota [";
    llvm::interleaveComma(llvm::seq(shape.size()), os,
                          [&](size_t axis) { os << "%n" << axis; });
    os << "] axis " << between(0, shape.size() - 1);
    setSource(R"(
      func.func @index(%a: {0}) -> {0} {{
        {4} : {0}
        %r = elemops.add %a, %i : {0}
        return %r : {0}
      })",
              iota);
    addInput(type, false), addOutput(type);
    return;
  }
  default:
    // Two iteration spaces, one of which strides may be unable to express.
    setSource(R"(
      func.func @flatten(%a: {0}) -> ({0}, tensor<?x{4}>) {{
        %n = elemops.not %a : {0}
        %f = elemops.reshape %a to [-1] : ({0}) -> tensor<?x{4}>
        return %n, %f : {0}, tensor<?x{4}>
      })",
              getName(type).str());
    addInput(type, false), addOutput(type);
    addArray(type, test.arrays.front().layout.getNumElements(), true);
  }
}

void Generator::fillArenas() {
  for (auto [index, arena] : llvm::enumerate(test.arenas)) {
    auto tenants = llvm::make_filter_range(
        test.arrays,
        [index = index](PlacedArray &array) { return array.arena == index; });
    int64_t begin = 0, end = 0, unit = 1;
    for (const PlacedArray &array : tenants) {
      begin = std::min(begin, array.offset + array.layout.getSpan().begin);
      end = std::max(end, array.offset + array.layout.getSpan().end);
      unit = std::max(unit, getByteWidth(array.layout.type));
    }
    bool isMisaligned = chance(2 * wildness);
    arena.endsAtGuard = chance(isMisaligned ? 50 : 15);
    begin = (begin & -unit) - (isMisaligned ? unit * between(1, 17) : 0);
    for (PlacedArray &array : tenants)
      array.offset -= begin;
    arena.bytes.resize(llvm::alignTo(end - begin, unit));
    // Runs of zeros make false Booleans and small divisors.
    for (uint8_t &byte : arena.bytes)
      byte = chance(25) ? 0 : random();
  }
}

void Generator::run() {
  wildness = pick({0, 10, 20, 20, 40});
  shape = drawShape();
  commonOrder =
      llvm::to_vector(llvm::reverse(llvm::seq<unsigned>(shape.size())));
  if (chance(25))
    commonOrder = drawOrder(shape.size());
  drawProgram();
  fillArenas();
}

RandomCase::RandomCase(uint64_t seed) { Generator(seed, *this).run(); }

llvm::raw_ostream &test::operator<<(llvm::raw_ostream &os,
                                    const RandomCase &test) {
  os << test.source << '\n';
  for (const PlacedArray &array : test.arrays) {
    const Arena &arena = test.arenas[array.arena];
    os << formatv(
        "{0}, shape {1}, strides {2}, at byte {3} of {4} in arena {5}{6}{7}\n",
        getName(array.layout.type),
        llvm::interleaved_array(array.layout.shape).str(),
        llvm::interleaved_array(array.layout.strides).str(), array.offset,
        arena.bytes.size(), array.arena,
        arena.endsAtGuard ? ", which ends at a page" : "",
        array.isHostScalar ? ", on the host" : "");
  }
  return os;
}
