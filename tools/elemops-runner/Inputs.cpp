//===- Inputs.cpp - From --input values to arrays -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "Element.h"
#include "Literal.h"
#include "NpyFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Parallel.h"

#include <cstring>
#include <utility>

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

static Error checkShape(ArrayRef<int64_t> shape, const Parameter &parameter) {
  if (equal(shape, parameter.shape, [](int64_t actual, int64_t declared) {
        return declared == kDynamic || declared == actual;
      }))
    return Error::success();
  return createStringError(formatv(
      "the shape is ({0}), but the function takes {1}", iterator_range(shape),
      formatTensorType(parameter.shape, parameter.type)));
}

/// The strides that `parameter` declares, with those that it leaves open as
/// dense as the others allow.
static Expected<Array> getDeclaredLayout(ArrayRef<int64_t> shape,
                                         const Parameter &parameter) {
  if (Error error = checkShape(shape, parameter))
    return error;
  Dims strides =
      parameter.isMemRef ? parameter.strides : Dims(shape.size(), kDynamic);

  // The elements that an axis steps over, or 0 while its stride is open.
  auto getPitch = [&](size_t axis) -> uint64_t {
    return strides[axis] == kDynamic ? 0
                                     : SaturatingMultiply<uint64_t>(
                                           std::abs(strides[axis]),
                                           std::max<int64_t>(shape[axis], 1));
  };
  auto getLargestPitchFrom = [&](size_t first) {
    uint64_t largest = 1;
    for (size_t axis : seq(first, shape.size()))
      largest = std::max(largest, getPitch(axis));
    return largest;
  };

  // An open stride steps over the axes inside it or, if an outer axis would
  // then land within it, over all of them.
  auto chooseStride = [&](size_t axis) {
    uint64_t stride = getLargestPitchFrom(axis + 1);
    uint64_t pitch = SaturatingMultiply<uint64_t>(stride, shape[axis]);
    bool collides = any_of(seq(axis), [&](size_t outer) {
      return getPitch(outer) != 0 &&
             std::cmp_less(std::abs(strides[outer]), pitch);
    });
    return collides ? getLargestPitchFrom(0) : stride;
  };

  // Far beyond any memory, and far from overflowing a sum over the axes.
  constexpr uint64_t kMaxPitch = uint64_t{1} << 52;
  for (size_t axis : reverse(seq(shape.size())))
    if (strides[axis] == kDynamic)
      strides[axis] = std::min(chooseStride(axis), kMaxPitch + 1);
  uint64_t numElements = 1;
  for (int64_t extent : shape)
    numElements = SaturatingMultiply<uint64_t>(numElements, extent);
  if (std::max(getLargestPitchFrom(0), numElements) > kMaxPitch)
    return createStringError("the array is too large for any memory");
  return Array{nullptr, parameter.type, Dims(shape), strides};
}

static Expected<OwnedArray> allocateAsDeclared(ArrayRef<int64_t> shape,
                                               const Parameter &parameter) {
  Expected<Array> layout = getDeclaredLayout(shape, parameter);
  if (!layout)
    return layout.takeError();
  return allocateLike(*layout, getHost(), getOffset(parameter));
}

/// Copies `value` if it is not laid out as `parameter` needs.
static Expected<OwnedArray> layOut(Expected<OwnedArray> value,
                                   const Parameter &parameter) {
  if (!value)
    return value;
  Expected<Array> layout = getDeclaredLayout(value->shape, parameter);
  if (!layout)
    return layout.takeError();
  bool isSuitable = parameter.isMemRef ? value->strides == layout->strides &&
                                             getOffset(parameter) == 0
                                       : !is_contained(value->strides, 0);
  if (isSuitable && !(parameter.isStored && value->readOnly))
    return value;

  Expected<OwnedArray> array =
      allocateLike(*layout, getHost(), getOffset(parameter));
  if (!array)
    return array;
  copyElements(*value, *array);
  if (!isRowMajor(*array))
    if (std::optional<Dims> index = findDifference(*value, *array))
      return createStringError(
          formatv("the memref's strides put element [{0}] in the same place as "
                  "another, whose value differs",
                  iterator_range(*index)));
  return array;
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

/// Word `position` of SplitMix64's sequence, which needs no earlier word.
static uint64_t getRandomWord(uint64_t position) {
  uint64_t word = (position + 1) * 0x9E3779B97F4A7C15;
  word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
  word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
  return word ^ (word >> 31);
}

static void fillRandomly(const Array &array, uint64_t seed) {
  constexpr size_t kWordBytes = sizeof(uint64_t), kChunkBytes = 1 << 22;
  uint64_t mask = array.type == ElementType::I1 ? 0x0101010101010101 : ~0ULL;
  uint64_t start = getRandomWord(seed);
  char *bytes = getSpanBegin(array);
  size_t size = array.getSpan().size();

  auto fillWord = [=](size_t at, size_t count) {
    uint64_t word = getRandomWord(start + at / kWordBytes) & mask;
    std::memcpy(bytes + at, &word, count);
  };
  size_t wholeBytes = alignDown(size, kWordBytes);
  parallelFor(0, divideCeil(wholeBytes, kChunkBytes), [=](size_t chunk) {
    size_t end = std::min(wholeBytes, (chunk + 1) * kChunkBytes);
    for (size_t at = chunk * kChunkBytes; at < end; at += kWordBytes)
      fillWord(at, kWordBytes);
  });
  if (size != wholeBytes)
    fillWord(wholeBytes, size - wholeBytes);
}

static Expected<OwnedArray>
makeRandom(StringRef shapeText, const Parameter &parameter, uint64_t seed) {
  Dims shape;
  if (!shapeText.empty())
    for (StringRef extent : split(shapeText, 'x'))
      if (extent.getAsInteger(10, shape.emplace_back()) || shape.back() < 0)
        return createStringError("expected a shape, as in random:1024x768");
  Expected<OwnedArray> array = allocateAsDeclared(shape, parameter);
  if (array)
    fillRandomly(*array, seed);
  return array;
}

static Expected<OwnedArray> makeScalar(StringRef text,
                                       const Parameter &parameter) {
  if (!parameter.shape.empty())
    return createStringError(
        "a bare number has rank 0, but the function takes " +
        formatTensorType(parameter.shape, parameter.type));
  Expected<APInt> bits = parseNumber(text, parameter.type);
  if (!bits)
    return bits.takeError();
  Expected<OwnedArray> array = allocateAsDeclared({}, parameter);
  if (array)
    StoreIntToMemory(*bits, static_cast<uint8_t *>(array->data),
                     getByteWidth(parameter.type));
  return array;
}

static bool isNumber(StringRef value) {
  return looksLikeNumber(value.trim()) && !value.ends_with(".npy");
}

static Expected<OwnedArray>
readValue(StringRef value, const Parameter &parameter, size_t index) {
  if (isNumber(value))
    return makeScalar(value.trim(), parameter);
  if (value.consume_front("random:"))
    return makeRandom(value, parameter, /*seed=*/index);
  if (value.ltrim().starts_with("dense<"))
    return layOut(parseLiteral(value, parameter.type), parameter);
  return layOut(readNpy(value, parameter.type), parameter);
}

Expected<std::vector<Input>> runner::readInputs(const Program &program,
                                                ArrayRef<std::string> values) {
  ArrayRef<Parameter> parameters = program.getSignature().arguments;
  if (values.size() != parameters.size())
    return createStringError(formatv(
        "@{0} needs one --input for each argument: expected {1}, got {2}",
        program.getName(), parameters.size(), values.size()));

  std::vector<Input> inputs;
  for (auto [index, value, parameter] : enumerate(values, parameters)) {
    Expected<OwnedArray> array = readValue(value, parameter, index);
    if (!array) {
      constexpr size_t kMaxShown = 200;
      return createStringError(formatv("argument {0} ('{1}{2}'): {3}", index,
                                       StringRef(value).take_front(kMaxShown),
                                       value.size() > kMaxShown ? "..." : "",
                                       toString(array.takeError())));
    }
    inputs.push_back(
        {std::move(*array), isNumber(value) && !parameter.isMemRef});
  }
  return inputs;
}
