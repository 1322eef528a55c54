//===- FoldingBuilder.cpp - Terse arithmetic ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Transforms/Utils/FoldingBuilder.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"

namespace mlir::elemops {

void FoldingBuilder::require(Value condition, const Twine &message) {
  if (!matchPattern(condition, m_One()))
    cf::AssertOp::create(*this, condition, getStringAttr(message));
}

void eraseDeadOps(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && isOpTriviallyDead(op))
      op->erase();
  });
}

} // namespace mlir::elemops
