//===- Plan.h - How a kernel walks its operands ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_PLAN_H
#define ELEMOPS_LAYOUT_PLAN_H

#include "ElemOps/Layout/Nest.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <string>

namespace elemops::layout {

struct Target {
  enum Kind : uint8_t { CPU, GPU } kind;
  /// The width of the widest memory access.
  int64_t vectorBytes;

  static Target gpu() { return {GPU, 16}; }
  static Target cpu(int64_t vectorBytes) { return {CPU, vectorBytes}; }
  bool isGPU() const { return kind == GPU; }
  bool operator==(const Target &) const = default;
};

/// Everything that generated code assumes about a nest. It holds no size,
/// stride or address, so it is also the key under which a kernel is cached.
struct Plan {
  Target target;
  unsigned rank;

  bool operator==(const Plan &) const = default;
};

llvm::hash_code hash_value(const Plan &plan);

/// Prints every field, in the syntax of the plan attribute.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Plan &plan);

/// Canonicalises `nest` and chooses its plan. On return the nest has the axes
/// that the plan's kernel expects; its operands keep their order.
Plan makePlan(Nest &nest, Target target, AxisMap *axes = nullptr);

/// Describes, on several lines, what was found in a planned nest and why `plan`
/// follows. `names` has one entry per operand.
std::string explain(const Nest &nest, const Plan &plan,
                    llvm::ArrayRef<std::string> names);

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_PLAN_H
