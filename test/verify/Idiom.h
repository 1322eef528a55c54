//===- Idiom.h - Short expressions that a back end may fuse ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_VERIFY_IDIOM_H
#define ELEMOPS_TEST_VERIFY_IDIOM_H

#include "Verify.h"

namespace elemops::verify {

/// A function of several independent expressions. Each is a few ops on three
/// arguments of its own, with the repeated operands and plain constants that
/// peephole rules look for.
struct Idioms {
  static constexpr unsigned kArgumentsEach = 3;

  static Idioms generate(uint64_t seed, int64_t length);

  std::string source;
  /// That of every argument.
  ElementType type;
  /// For each result, in terms of `a`, `b` and `c`.
  std::vector<std::string> formulas;
};

} // namespace elemops::verify

#endif // ELEMOPS_TEST_VERIFY_IDIOM_H
