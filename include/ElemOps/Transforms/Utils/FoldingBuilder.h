//===- FoldingBuilder.h - A source of expressions -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TRANSFORMS_UTILS_FOLDINGBUILDER_H
#define ELEMOPS_TRANSFORMS_UTILS_FOLDINGBUILDER_H

#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

namespace mlir::elemops {

/// A builder of `Expr`s, which fold as they are built.
class FoldingBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

  Expr operator()(Value value) { return {*this, value}; }
  /// An attribute stands for an `index`.
  Expr operator()(OpFoldResult value) {
    return {*this, getValueOrCreateConstantIndexOp(*this, getLoc(), value)};
  }

  Expr constant(TypedAttr value) {
    return {*this, arith::ConstantOp::create(*this, value)};
  }
  Expr index(int64_t value) { return constant(getIndexAttr(value)); }
  Expr boolean(bool value) { return constant(getBoolAttr(value)); }

  /// Stops the program with `message` unless `condition` holds.
  void require(Value condition, const Twine &message);
};

/// Erases the ops under `root` that have neither uses nor effects.
void eraseDeadOps(Operation *root);

} // namespace mlir::elemops

#endif // ELEMOPS_TRANSFORMS_UTILS_FOLDINGBUILDER_H
