//===- IdiomCheck.cpp - Runs idioms beside the interpreter ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Idiom.h"
#include "RandomCase.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringExtras.h"

#include <atomic>
#include <cstring>

using namespace elemops;
using namespace elemops::verify;

/// Each of the eight common values meets each other in the first points.
constexpr int64_t kCombinations = 8 * 8 * 8;
/// Vectors and a tail.
constexpr int64_t kLength = 2 * kCombinations + 7;

using Bytes = std::vector<uint8_t>;

/// The values of `a`, `b` and `c`, one after another, `stride` elements apart.
static Bytes drawInputs(uint64_t seed, ElementType type, int64_t stride) {
  Random random(seed, 2);
  int64_t width = getByteWidth(type);
  uint64_t top = uint64_t(1) << (8 * width - 1);
  std::array<uint64_t, 8> common = {0, 1, ~uint64_t(0), 7, top, top - 1};
  common[6] = random.pick<int64_t>({2, 8, 127, 128, 129, 255});
  common[7] = random.pick<int64_t>({-2, -7, -128, -129, -255});

  Bytes bytes(Idioms::kArgumentsEach * kLength * stride * width);
  for (int64_t i = 0; i < Idioms::kArgumentsEach * kLength; ++i) {
    uint8_t *element = &bytes[i * stride * width];
    int64_t point = i % kLength, argument = i / kLength;
    if (point < kCombinations)
      std::memcpy(element, &common[point >> 3 * argument & 7], width);
    else
      drawElement(random, type, element);
  }
  return bytes;
}

static std::vector<Bytes> evaluate(const Program &program, Device &device,
                                   const Bytes &inputs, int64_t stride) {
  const Signature &signature = program.getSignature();
  constexpr size_t kResultBytes = 16 << 10;
  Buffer input = must(device.allocate(inputs.size()));
  Buffer output =
      must(device.allocate(signature.results.size() * kResultBytes));
  must(device.upload(input.get(), inputs.data(), inputs.size()));

  std::vector<Array> arguments, results;
  size_t each = inputs.size() / Idioms::kArgumentsEach;
  for (auto [i, parameter] : llvm::enumerate(signature.arguments))
    arguments.push_back(
        {static_cast<char *>(input.get()) + i % Idioms::kArgumentsEach * each,
         parameter.type,
         {kLength},
         {stride},
         device.getPlace()});
  for (auto [i, parameter] : llvm::enumerate(signature.results))
    results.push_back(
        Array::rowMajor(static_cast<char *>(output.get()) + i * kResultBytes,
                        parameter.type, {kLength}, device.getPlace()));
  must(program.call(device, arguments, results));

  std::vector<Bytes> values;
  for (const Array &result : results) {
    Bytes &bytes = values.emplace_back(kLength * getByteWidth(result.type));
    must(device.download(bytes.data(), result.data, bytes.size()));
  }
  return values;
}

static std::string print(const Bytes &bytes, ElementType type, int64_t index) {
  int64_t width = getByteWidth(type);
  llvm::APInt value(8 * width, 0);
  llvm::LoadIntFromMemory(value, &bytes[index * width], width);
  return llvm::toString(value, 10, isSigned(type));
}

/// Returns how many expressions there are, and how many were wrong.
static std::pair<size_t, size_t> check(uint64_t seed,
                                       ArrayRef<Device *> devices) {
  Idioms idioms = Idioms::generate(seed, kLength);
  Program program = must(Program::compile({idioms.source, "idioms"}));
  int64_t stride = seed % 3 == 2 ? kScalarStride : 1;
  Bytes inputs = drawInputs(seed, idioms.type, stride);
  std::vector<Bytes> expected = evaluate(
      program, must(Device::get(DeviceKind::Reference)), inputs, stride);

  size_t numWrong = 0;
  for (Device *device : devices) {
    for (auto [formula, result, right, actual] :
         llvm::zip(idioms.formulas, program.getSignature().results, expected,
                   evaluate(program, *device, inputs, stride))) {
      if (actual == right)
        continue;
      int64_t point = (llvm::mismatch(right, actual).first - right.begin()) /
                      getByteWidth(result.type);
      auto input = [&](int64_t argument) {
        return print(inputs, idioms.type,
                     (argument * kLength + point) * stride);
      };
      report(formatv("{0}: idiom of seed {1} WRONG: {2} is {3}, not {4}, for "
                     "{5} a = {6}, b = {7}, c = {8}",
                     getName(device->getKind()), seed, formula,
                     print(actual, result.type, point),
                     print(right, result.type, point), getName(idioms.type),
                     input(0), input(1), input(2)));
      ++numWrong;
    }
  }
  return {idioms.formulas.size(), numWrong};
}

bool verify::runIdioms(const Options &options) {
  SmallVector<Device *> devices = openDevices(options, DeviceKind::CPU);
  // A function holds many expressions.
  uint64_t numFunctions = llvm::divideCeil(options.count, 4);
  std::atomic<size_t> next = 0, numChecked = 0, numWrong = 0;
  runOnThreads(options.numJobs, [&] {
    for (uint64_t number = 0;
         numWrong < options.maxFailures && (number = next++) < numFunctions;) {
      auto [checked, wrong] = check(options.seed + number, devices);
      numChecked += checked;
      numWrong += wrong;
      if (number % 1000 == 999)
        report(formatv("idioms: {0:N} expressions so far", numChecked.load()));
    }
  });
  report(formatv("idioms: {0:N} expressions, {1} wrong", numChecked.load(),
                 numWrong.load()));
  return numWrong == 0;
}
