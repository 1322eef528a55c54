//===- Contiguity.h - Layout facts from the IR ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The JIT plans for real pointers and strides. Ahead of time, the same planner
// is given the *likely* nest: what the IR proves, and a guess for the rest,
// namely large extents, dense strides and aligned buffers.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_ANALYSIS_CONTIGUITY_H
#define ELEMOPS_ANALYSIS_CONTIGUITY_H

#include "ElemOps/Layout/Planner.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::elemops {

/// An integer that is known, or else only likely.
struct Likely {
  int64_t value = 0;
  bool isKnown = true;
};

struct LikelyView {
  /// The buffer behind all views.
  Value base;
  /// What is known of the alignment of `base`, in bytes.
  int64_t baseAlignment = 1;
  Likely offset;
  SmallVector<Likely> sizes, strides;
};

/// Follows types, `memref` view ops, alignment assumptions and host arithmetic.
class ContiguityAnalysis {
public:
  /// `memref` has a strided layout.
  LikelyView getView(Value memref);

  /// The likely nest of a kernel. Its operands are as `KernelInterface` says.
  ::elemops::layout::Nest getNest(linalg::GenericOp kernel);

  /// Whether all the sizes and strides of that nest are known.
  bool knowsShape(linalg::GenericOp kernel);

  /// The most that a plan for that nest should assume, given run-time guards.
  ::elemops::layout::Trust getTrust(linalg::GenericOp kernel,
                                    ::elemops::layout::Target target);

  /// Whether a kernel is known to have no points.
  bool isEmpty(linalg::GenericOp kernel);

private:
  LikelyView findView(Value memref);
  Likely getInteger(OpFoldResult integer);
  Likely findInteger(OpResult result);

  DenseMap<Value, LikelyView> views;
  DenseMap<Value, Likely> integers;
  /// Bounds the recursion; what lies deeper is guessed.
  unsigned depth = 0;
};

} // namespace mlir::elemops

#endif // ELEMOPS_ANALYSIS_CONTIGUITY_H
