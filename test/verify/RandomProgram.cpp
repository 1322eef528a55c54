//===- RandomProgram.cpp - Chooses a random program's ops -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProgramBuilder.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"

using namespace elemops;
using namespace elemops::verify;
using enum ElementType;

/// No step grows a value past this size.
constexpr int64_t kMaxElements = 60'000, kMaxGrownRank = 10;

static int64_t count(ArrayRef<int64_t> shape) {
  return llvm::product_of(shape);
}

static bool broadcastsTo(ArrayRef<int64_t> from, ArrayRef<int64_t> to) {
  return from.size() <= to.size() &&
         llvm::equal(from, to.take_back(from.size()),
                     [](int64_t a, int64_t b) { return a == 1 || a == b; });
}

namespace {

/// Each step takes a tensor and returns what it makes of it. A step that does
/// not apply returns the same tensor.
class Generator : ProgramBuilder {
public:
  explicit Generator(RandomCase &test) : ProgramBuilder(test), test(test) {}
  void run();

private:
  ElementType drawType();
  Dims drawBroadcastSource(Dims shape);
  unsigned drawOperand(ElementType type, const Dims &shape);
  unsigned cast(unsigned value, ElementType to);

  unsigned unary(unsigned value);
  unsigned binary(unsigned value);
  unsigned compare(unsigned value);
  unsigned select(unsigned value);
  unsigned convert(unsigned value) { return cast(value, drawType()); }
  unsigned bitcast(unsigned value);
  unsigned narrowFloatBits(unsigned value);
  unsigned broadcast(unsigned value);
  unsigned permute(unsigned value);
  unsigned slice(unsigned value);
  unsigned reshape(unsigned value);
  unsigned stack(unsigned value);
  unsigned store(unsigned value);
  unsigned zip(unsigned value);

  RandomCase &test;
  /// Floats that cannot be NaN, and whether they are finite too.
  llvm::DenseMap<unsigned, bool> isFinite;
  StringRef lastBinaryOp;
};

} // namespace

ElementType Generator::drawType() {
  return random.pick({I1,   I8,   I8,    I8,  UI8,  UI8,  I16, I16,
                      I16,  UI16, I32,   I32, I32,  UI32, I64, I64,
                      UI64, I128, UI128, F16, BF16, F32,  F64});
}

Dims Generator::drawBroadcastSource(Dims shape) {
  if (random.chance(70))
    return shape;
  for (int64_t &extent : shape)
    extent = random.chance(50) ? 1 : extent;
  return Dims(ArrayRef(shape).drop_front(!shape.empty() && random.chance(30)));
}

/// A new or old tensor that broadcasts to `shape`.
unsigned Generator::drawOperand(ElementType type, const Dims &shape) {
  int64_t choice = random.between(0, 19);
  std::optional<unsigned> old = find([&](const Value &value) {
    return value.type == type && broadcastsTo(value.shape, shape);
  });
  if (choice < 4 && old)
    return get(*old).kind == Value::MemRef ? addLoad(*old) : *old;
  Dims own = drawBroadcastSource(shape);
  if (choice < 10)
    return addArgument(type, own);
  if (choice < 12)
    return addArgument(type, {});
  if (choice == 12)
    return addLoad(addMemRef(type, own));
  if (choice == 13 && !own.empty())
    return addOpWithExtents(
        "iota", {}, type, own, own,
        " axis " + llvm::itostr(random.between(0, own.size() - 1)));
  if (choice == 14)
    return addConstant(type, own, /*isSplat=*/count(own) > 300);
  return addConstant(type, choice == 15 ? own : Dims(), /*isSplat=*/true);
}

//===----------------------------------------------------------------------===//
// Elementwise ops
//===----------------------------------------------------------------------===//

unsigned Generator::unary(unsigned value) {
  Value input = get(value);
  if (isFloat(input.type))
    return value;
  return addOp(input.type == I1 ? "not"
                                : random.pick({"not", "neg", "abs", "popcount",
                                               "clz", "ctz"}),
               value, input.type, input.shape);
}

unsigned Generator::binary(unsigned value) {
  Value input = get(value);
  StringRef op;
  if (isFloat(input.type))
    op = random.pick({"add", "sub", "mul"});
  else if (input.type == I1)
    op = random.pick({"and", "or", "xor", "min", "max"});
  else if (!lastBinaryOp.empty() && random.chance(20)) // Chains get rewritten.
    op = lastBinaryOp;
  else if (random.chance(35))
    op = lastBinaryOp = random.pick(
        {"floordiv", "remainder", "divmod", "truncdiv", "truncrem", "ceildiv"});
  else
    op = lastBinaryOp = random.pick({"and", "and", "or", "xor", "shl", "shl",
                                     "shr", "shr", "rotl", "rotr", "add", "sub",
                                     "mul", "mulhi", "min", "max"});

  std::array operands{value, drawOperand(input.type, input.shape)};
  // An outer product.
  if (auto *unit = llvm::find(input.shape, 1); unit != input.shape.end() &&
                                               count(input.shape) < 1000 &&
                                               random.chance(40)) {
    Dims other(input.shape.size(), 1);
    other[unit - input.shape.begin()] = *unit = random.between(0, 60);
    operands[1] = addArgument(input.type, other);
  }
  if (random.chance(20))
    std::swap(operands[0], operands[1]);
  unsigned numResults = op == "divmod" ? 2 : 1;
  unsigned result =
      addOp(op, operands, input.type, input.shape, "", numResults);
  if (isFinite.lookup(operands[0]) && isFinite.lookup(operands[1]))
    isFinite[result] = false;
  return result + random.between(0, numResults - 1);
}

unsigned Generator::compare(unsigned value) {
  Value input = get(value);
  unsigned other = drawOperand(input.type, input.shape);
  return addOp(
      random.pick({"cmp eq", "cmp ne", "cmp lt", "cmp le", "cmp gt", "cmp ge"}),
      {value, other}, I1, input.shape);
}

unsigned Generator::select(unsigned value) {
  Value input = get(value);
  unsigned condition =
      random.chance(50) ? compare(value) : drawOperand(I1, input.shape);
  std::array operands{condition, value, drawOperand(input.type, input.shape)};
  if (random.chance(50))
    std::swap(operands[1], operands[2]);
  return addOp("select", operands, input.type, input.shape);
}

unsigned Generator::cast(unsigned value, ElementType to) {
  Value input = get(value);
  unsigned result = addOp(random.chance(30) ? "cast saturate" : "cast", value,
                          to, input.shape);
  if (isFloat(to) && !isFloat(input.type))
    isFinite[result] = getByteWidth(input.type) <= (to == F16 ? 1 : 8);
  else if (isFloat(to) && isFinite.contains(value))
    isFinite[result] = false;
  return result;
}

unsigned Generator::bitcast(unsigned value) {
  Value input = get(value);
  ElementType to = drawType();
  if (input.type == I1 || to == I1)
    return value;
  Dims shape = input.shape;
  int64_t bytes = (shape.empty() ? 1 : shape.back()) * getByteWidth(input.type);
  if (shape.empty() ? bytes != getByteWidth(to)
                    : bytes % getByteWidth(to) != 0 ||
                          count(shape) * getByteWidth(input.type) >
                              kMaxElements * getByteWidth(to))
    return value;
  if (!shape.empty())
    shape.back() = bytes / getByteWidth(to);

  // The bits of a NaN that an op has made are the device's to choose.
  if (isFloat(input.type) && !isFinite.contains(value) &&
      input.placement == 0) {
    unsigned isNumber = addOp("cmp eq", {value, value}, I1, input.shape);
    unsigned number = cast(addArgument(I8, {}), input.type);
    value = addOp("select", {isNumber, value, number}, input.type, input.shape);
  }
  return addOp("bitcast", value, to, shape);
}

/// Stores part of a float instruction's result, which an assembler may take for
/// a conversion.
unsigned Generator::narrowFloatBits(unsigned value) {
  if (isFloat(get(value).type))
    return bitcast(value);
  auto [real, bits] = random.pick<std::pair<ElementType, ElementType>>(
      {{F16, UI16}, {BF16, I16}, {F32, I32}, {F32, UI32}, {F64, I64}});
  Dims shape = get(value).shape;
  value = cast(value, real);
  if (isFinite[value] && random.chance(70)) {
    unsigned other = cast(drawOperand(I8, shape), real);
    value =
        addOp(random.pick({"add", "sub", "mul"}), {value, other}, real, shape);
  }
  value = addOp("bitcast", value, bits, shape);
  return addOp("cast", value, random.pick({I8, UI8, I16, UI32}), shape);
}

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

unsigned Generator::broadcast(unsigned value) {
  Dims shape = get(value).shape;
  if (random.chance(60))
    shape.insert(shape.begin(), 1);
  for (int64_t &extent : shape)
    if (extent == 1 && random.chance(70))
      extent = random.pick({0, 2, 2, 3, 3, 4, 5, 16, 17, 40});
  if (count(shape) > kMaxElements || shape.size() > kMaxGrownRank)
    return value;
  return addOpWithExtents("broadcast", value, get(value).type, shape, shape);
}

unsigned Generator::permute(unsigned value) {
  Value input = get(value);
  SmallVector<unsigned> order = drawPermutation(random, input.shape.size());
  Dims shape;
  for (unsigned axis : order)
    shape.push_back(input.shape[axis]);
  return addOp("permute", value, input.type, shape,
               " " + llvm::interleaved_array(order).str());
}

unsigned Generator::slice(unsigned value) {
  Value input = get(value);
  Dims shape;
  SmallVector<std::string> subscripts;
  for (int64_t extent : input.shape) {
    if (random.chance(8) && input.shape.size() < kMaxGrownRank / 2) {
      subscripts.push_back("newaxis");
      shape.push_back(1);
    }
    if (extent > 0 && random.chance(15)) {
      subscripts.push_back(llvm::itostr(random.between(-extent, extent - 1)));
      continue;
    }
    int64_t step = random.pick({1, 1, 1, 1, 2, 3, -1, -1, -2});
    int64_t low = step > 0 ? 0 : -1, high = extent + low;
    std::string &text = subscripts.emplace_back();
    auto drawBound = [&](int64_t omitted) {
      if (random.chance(70)) {
        text += ':';
        return omitted;
      }
      // Mostly near the end that it replaces.
      int64_t bound = random.chance(25)
                          ? random.between(-extent - 2, extent + 2)
                      : omitted == low ? random.between(0, 3)
                                       : random.between(-3, -1);
      text += llvm::itostr(bound) + ':';
      return std::clamp(bound < 0 ? bound + extent : bound, low, high);
    };
    int64_t start = drawBound(step > 0 ? low : high);
    int64_t stop = drawBound(step > 0 ? high : low);
    text += llvm::itostr(step);
    shape.push_back(
        std::max<int64_t>(llvm::divideCeilSigned(stop - start, step), 0));
  }
  return addOp("slice", value, input.type, shape,
               "[" + llvm::join(subscripts, ", ") + "]");
}

unsigned Generator::reshape(unsigned value) {
  Value input = get(value);
  // Keeps some outer axes, and factors the rest anew.
  size_t numKept = random.between(0, std::min<size_t>(input.shape.size(), 3));
  numKept -= numKept > 0 && random.chance(50);
  Dims shape(ArrayRef(input.shape).take_front(numKept));
  int64_t rest = count(ArrayRef(input.shape).drop_front(numKept));
  for (int64_t numFactors = random.between(0, 2); numFactors > 0;
       --numFactors) {
    int64_t factor = random.pick({1, 2, 3, 4, 7, 8, 16, 40});
    while (rest % factor != 0)
      --factor;
    shape.push_back(factor);
    rest /= factor;
  }
  shape.insert(shape.begin() + random.between(numKept, shape.size()), rest);
  Dims extents = shape;
  if (count(shape) > 0 && random.chance(60))
    extents[random.between(0, shape.size() - 1)] = -1;
  return addOpWithExtents("reshape", value, input.type, shape, extents);
}

unsigned Generator::stack(unsigned value) {
  Value input = get(value);
  int64_t size = random.pick({1, 2, 2, 3, 3, 4, 9}),
          rank = std::ssize(input.shape);
  if (count(input.shape) * size > kMaxElements || rank >= kMaxGrownRank)
    return value;
  SmallVector<unsigned> operands = {value};
  while (std::ssize(operands) < size)
    operands.push_back(random.chance(30)
                           ? addArgument(input.type, input.shape)
                           : *find([&](const Value &other) {
                               return other.kind == Value::Tensor &&
                                      other.type == input.type &&
                                      other.shape == input.shape;
                             }));
  int64_t axis = random.pick({int64_t(0), rank, rank, random.between(0, rank)});
  input.shape.insert(input.shape.begin() + axis, size);
  return addOp("stack", operands, input.type, input.shape,
               " axis " + llvm::itostr(axis));
}

//===----------------------------------------------------------------------===//
// Memory, and the whole program
//===----------------------------------------------------------------------===//

unsigned Generator::store(unsigned value) {
  Value input = get(value);
  std::optional<unsigned> memref = find([&](const Value &other) {
    return other.kind == Value::MemRef && other.type == input.type &&
           broadcastsTo(input.shape, other.shape);
  });
  if (!memref || random.chance(30))
    memref = addMemRef(input.type, broadcastsTo(input.shape, test.shape) &&
                                           random.chance(50)
                                       ? test.shape
                                       : input.shape);
  // What it held before, what it holds now, or neither.
  int64_t choice = random.between(0, 2);
  unsigned before = choice == 0 ? addLoad(*memref) : value;
  addStore(value, *memref);
  return choice == 1 ? addLoad(*memref) : before;
}

unsigned Generator::zip(unsigned value) {
  return addZipAndUnzip({value, *find([](const Value &) { return true; })});
}

void Generator::run() {
  using G = Generator;
  constexpr std::array kSteps = {
      &G::binary,         &G::binary,  &G::binary,    &G::binary,  &G::binary,
      &G::binary,         &G::binary,  &G::binary,    &G::unary,   &G::unary,
      &G::compare,        &G::select,  &G::convert,   &G::convert, &G::convert,
      &G::bitcast,        &G::bitcast, &G::broadcast, &G::permute, &G::slice,
      &G::slice,          &G::reshape, &G::stack,     &G::store,   &G::zip,
      &G::narrowFloatBits};
  // Each part has a stream of its own, so that another shape changes little.
  random = Random(test.seed, 2);
  int64_t numSteps = random.pick({1, 1, 2, 2, 3, 3, 4, 5, 7, 10});
  test.zipsArguments = random.chance(5);
  ElementType type = drawType();
  unsigned value = random.chance(20) ? addLoad(addMemRef(type, test.shape))
                                     : addArgument(type, test.shape);
  for (int64_t step = 0; step < numSteps; ++step) {
    random = Random(test.seed, 4 + step);
    unsigned input = random.chance(92) ? value : random.pickFrom(getTensors());
    do
      value = (this->*random.pickFrom(kSteps))(input);
    while (value == input && random.chance(80));
  }

  random = Random(test.seed, 3);
  if (random.chance(15))
    store(value);
  else
    addReturn(value);
  while (random.chance(25))
    addReturn(random.pickFrom(getTensors()));
  test.removeUnusedStatements();
}

RandomCase RandomCase::generate(uint64_t seed, std::optional<Dims> shape) {
  Random random(seed);
  RandomCase test{seed, shape ? *shape : LayoutGenerator::drawShape(random)};
  Generator(test).run();
  return test;
}
