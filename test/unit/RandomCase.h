//===- RandomCase.h - A random program on random layouts ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_UNIT_RANDOMCASE_H
#define ELEMOPS_TEST_UNIT_RANDOMCASE_H

#include "TestSupport.h"

namespace elemops::test {

/// A block of memory that one or more arrays lie in.
struct Arena {
  /// Random, so that the bytes between an output's elements are canaries.
  std::vector<uint8_t> bytes;
  /// Which of its ends touches a guard page on the host.
  bool endsAtGuard = false;
};

struct PlacedArray {
  /// Without data or place.
  Array layout;
  unsigned arena = 0;
  /// Of its first element in the arena, in bytes.
  int64_t offset = 0;
  /// Stays on the host, whatever the device.
  bool isHostScalar = false;
};

struct RandomCase {
  explicit RandomCase(uint64_t seed);

  std::string source;
  /// The arguments, then the results.
  std::vector<PlacedArray> arrays;
  std::vector<Arena> arenas;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const RandomCase &test);

} // namespace elemops::test

#endif // ELEMOPS_TEST_UNIT_RANDOMCASE_H
