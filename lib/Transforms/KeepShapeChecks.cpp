//===- KeepShapeChecks.cpp - Pins the shape checks of unused ops ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/IR/Iterators.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_KEEPSHAPECHECKSPASS
#include "ElemOps/Transforms/Passes.h.inc"

namespace {
struct KeepShapeChecksPass
    : impl::KeepShapeChecksPassBase<KeepShapeChecksPass> {
  void runOnOperation() override {
    DenseSet<Operation *> dead;
    getOperation().walk<WalkOrder::PostOrder, ReverseIterator>(
        [&](Operation *op) {
          auto isDead = [&](Operation *user) { return dead.contains(user); };
          if (!llvm::all_of(op->getUsers(), isDead) ||
              !wouldOpBeTriviallyDead(op))
            return;
          auto tensorOp = dyn_cast<TensorOpInterface>(op);
          if (!tensorOp || !tensorOp.mayFailShapeCheck()) {
            dead.insert(op);
            return;
          }
          // At the end of the block, no store has to move past it.
          OpBuilder builder(op->getBlock()->getTerminator());
          CheckShapeOp::create(builder, op->getLoc(), op->getResult(0));
        });
  }
};
} // namespace

} // namespace mlir::elemops
