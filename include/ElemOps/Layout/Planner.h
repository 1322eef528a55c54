//===- Planner.h - Chooses a nest's plan ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_PLANNER_H
#define ELEMOPS_LAYOUT_PLANNER_H

#include "ElemOps/Layout/Nest.h"
#include "ElemOps/Layout/Plan.h"

namespace elemops::layout {

/// What a plan may take for granted about the nests that it will be run on.
enum class Trust : uint8_t {
  /// Only their rank.
  Rank,
  /// Also which axes merge, their zero and small strides, and how operands
  /// interleave.
  Strides,
  /// Also how their addresses and strides are aligned.
  Alignment,
  /// Also their sizes and strides, for which a box is chosen.
  Shape,
};

/// A plan depends on addresses only modulo this, and through the distances
/// between operands whose spans intersect.
constexpr int64_t kAddressPeriod = 16;

/// Canonicalises `nest` and chooses its plan. On return the nest has the axes
/// that the plan's kernel expects; its operands keep their order.
Plan makePlan(Nest &nest, Target target, AxisMap *axes = nullptr,
              Trust trust = Trust::Shape);

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_PLANNER_H
