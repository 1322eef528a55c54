//===- Sweep.h - Many inputs, against a plain oracle ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A sweep's inputs come in rows, each of which is one call. Its oracle is
// plain integer arithmetic, and shares no code with the product.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_VERIFY_SWEEP_H
#define ELEMOPS_TEST_VERIFY_SWEEP_H

#include "Verify.h"

#include <functional>

namespace elemops::verify {

/// A row has this many distinct inputs, and then seeded repeats of them for the
/// longest tail that any vector leaves.
constexpr int kRowInputs = 1 << 16;
constexpr int kRowLength = kRowInputs + 63;

struct Row {
  int64_t index;
  /// An argument of rank 0 has one element, and every other array `kRowLength`.
  SmallVector<void *> arguments, results;
};

struct Sweep {
  std::string name;
  int64_t numRows;
  /// Programs that all take a row's arguments. Their results are the row's.
  std::function<std::vector<std::string>(int64_t row)> getSources;
  std::function<void(const Row &)> fillArguments;
  /// Returns the position of the first wrong result.
  std::function<std::optional<int>(const Row &)> findWrong;
  /// Whether each row has programs of its own.
  bool sourcesVary = false;
  /// Whether a GPU gets arguments of rank 0 by value.
  bool scalarsOnHost = false;
};

void addDivisionSweeps(std::vector<Sweep> &sweeps, uint64_t seed);
void addCastSweeps(std::vector<Sweep> &sweeps, uint64_t seed);

/// The first position where `isWrong` is not 0. The first loop is one that
/// compilers vectorise.
std::optional<int> findInRow(auto isWrong) {
  decltype(isWrong(0)) any = 0;
  for (int i = 0; i < kRowLength; ++i)
    any |= isWrong(i);
  for (int i = 0; any && i < kRowLength; ++i)
    if (isWrong(i))
      return i;
  return std::nullopt;
}

/// Sets the elements of a row to `make(i)`, for each input `i` and then for the
/// repeats that `random` picks.
template <typename T>
void fillRow(void *row, Random random, auto make) {
  auto *elements = static_cast<T *>(row);
  for (int i = 0; i < kRowInputs; ++i)
    elements[i] = static_cast<T>(make(i));
  for (int i = kRowInputs; i < kRowLength; ++i)
    elements[i] = elements[random() % kRowInputs];
}

template <typename T>
constexpr int kWidth = 8 * sizeof(T);
template <typename T>
constexpr bool kIsSigned = T(-1) < T(0);

template <typename T>
std::string getIntegerName() {
  return formatv("{0}i{1}", kIsSigned<T> ? "" : "u", kWidth<T>);
}

} // namespace elemops::verify

#endif // ELEMOPS_TEST_VERIFY_SWEEP_H
