//===- ForwardStores.cpp - Leave loads ahead of stores --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_FORWARDSTORESPASS
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;

static Value skipCasts(Value memref) {
  while (memref.getDefiningOp<memref::CastOp>() ||
         isMemRefSignCast(memref.getDefiningOp()))
    memref = memref.getDefiningOp()->getOperand(0);
  return memref;
}

/// The function argument or allocation that `memref` views, or null if unknown.
static Value getRoot(Value memref) {
  while (Operation *op = memref.getDefiningOp()) {
    if (auto view = dyn_cast<ViewLikeOpInterface>(op))
      memref = view.getViewSource();
    else if (isa<memref::TransposeOp>(op) || isMemRefSignCast(op))
      memref = op->getOperand(0);
    else
      return hasSingleEffect<MemoryEffects::Allocate>(op, memref) ? memref
                                                                  : Value();
  }
  Block *block = memref.getParentBlock();
  bool isArgument =
      block->isEntryBlock() && isa<FunctionOpInterface>(block->getParentOp());
  return isArgument ? memref : Value();
}

static bool stopsStores(Operation *op) {
  if (op->mightHaveTrait<OpTrait::IsTerminator>())
    return true;
  return !isMemoryEffectFree(op) && !isa<cf::AssertOp>(op) &&
         !hasSingleEffect<MemoryEffects::Allocate>(op);
}

/// Replaces `load` by what `store` wrote.
static void forward(StoreOp store, LoadOp load) {
  OpBuilder builder(load);
  Value value = store.getValue();
  if (value.getType() != load.getType() || !load.getType().hasStaticShape()) {
    auto [fixed, dynamic] = decomposeMixedValues(
        memref::getMixedSizes(builder, load.getLoc(), store.getMemref()));
    value = BroadcastOp::create(builder, load.getLoc(), load.getType(), value,
                                dynamic, fixed);
  }
  load.replaceAllUsesWith(value);
  load.erase();
}

/// Replaces `store` by assertions that its value broadcasts to its memref.
static void reduceToShapeCheck(StoreOp store) {
  OpBuilder builder(store);
  Location loc = store.getLoc();
  auto isEqual = [&](OpFoldResult lhs, OpFoldResult rhs) -> Value {
    Value left = getValueOrCreateConstantIndexOp(builder, loc, lhs);
    Value right = getValueOrCreateConstantIndexOp(builder, loc, rhs);
    return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::eq, left,
                                 right);
  };
  auto from = tensor::getMixedSizes(builder, loc, store.getValue());
  auto to = memref::getMixedSizes(builder, loc, store.getMemref());
  for (auto [extent, target] :
       llvm::zip(llvm::reverse(from), llvm::reverse(to))) {
    if (extent == target || isOneInteger(extent))
      continue;
    Value isSame = isEqual(extent, target);
    Value isOne = isEqual(extent, builder.getIndexAttr(1));
    cf::AssertOp::create(
        builder, loc, arith::OrIOp::create(builder, loc, isSame, isOne),
        "the stored value's shape does not broadcast to the memref's");
  }
  store.erase();
}

namespace {
/// The stores of one block that may still move down.
class PendingStores {
public:
  void add(StoreOp store) {
    Value memref = skipCasts(store.getMemref());
    if (auto [last, isFirst] = positions.try_emplace(memref); !isFirst)
      reduceToShapeCheck(std::exchange(stores[last->second], nullptr));
    positions[memref] = stores.size();
    stores.push_back(store);
    lastStoredView[getRoot(memref)] = memref;
  }

  void visit(LoadOp load) {
    Value memref = skipCasts(load.getMemref());
    if (isStoredThroughAnotherView(memref))
      return placeBefore(load);
    auto position = positions.find(memref);
    if (position == positions.end())
      return;
    // Casts may have given the two types extents that contradict each other.
    StoreOp store = stores[position->second];
    if (failed(
            verifyCompatibleShape(store.getMemref().getType(), load.getType())))
      return placeBefore(load);
    forward(store, load);
  }

  void placeBefore(Operation *op) {
    for (StoreOp store : stores)
      if (store)
        store->moveBefore(op);
    *this = {};
  }

private:
  bool isStoredThroughAnotherView(Value memref) const {
    if (stores.empty() ||
        skipCasts(StoreOp(stores.back()).getMemref()) == memref)
      return false;
    Value root = getRoot(memref);
    if (!root || lastStoredView.contains(Value()))
      return true;
    return lastStoredView.lookup_or(root, memref) != memref;
  }

  /// In order, with null for one that was overwritten.
  SmallVector<StoreOp> stores;
  /// Each memref's place in `stores`.
  DenseMap<Value, size_t> positions;
  /// By root.
  DenseMap<Value, Value> lastStoredView;
};

struct ForwardStoresPass
    : elemops::impl::ForwardStoresPassBase<ForwardStoresPass> {
  void runOnOperation() override {
    getOperation()->walk([](Block *block) {
      PendingStores pending;
      for (Operation &op : llvm::make_early_inc_range(*block)) {
        if (auto store = dyn_cast<StoreOp>(op))
          pending.add(store);
        else if (auto load = dyn_cast<LoadOp>(op))
          pending.visit(load);
        else if (stopsStores(&op))
          pending.placeBefore(&op);
      }
    });
  }
};
} // namespace
