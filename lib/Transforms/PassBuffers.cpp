//===- PassBuffers.cpp - The JIT's calling convention ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snapshot.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Transforms/Passes.h"
#include "ElemOps/Transforms/Utils/ShapeValues.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_PASSBUFFERSPASS
#include "ElemOps/Transforms/Passes.h.inc"

/// A memref of the shape of `tensor`, with any strides and offset.
static MemRefType getBufferType(RankedTensorType tensor) {
  SmallVector<int64_t> strides(tensor.getRank(), ShapedType::kDynamic);
  return MemRefType::get(tensor.getShape(), tensor.getElementType(),
                         StridedLayoutAttr::get(tensor.getContext(),
                                                ShapedType::kDynamic, strides));
}

static bool isArray(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getRank() <= kMaxRank &&
         isElementType(tensor.getElementType());
}

/// The caller takes every read of an argument to mean its contents at the call,
/// so a load that has to see a store must have been forwarded by now.
static LogicalResult verifyLoadsPrecedeStores(func::FuncOp function) {
  DenseMap<Value, Value> sources;
  auto getSource = [&](Value view) { return sources.lookup_or(view, view); };
  // For each memref, the last view of it that was stored to.
  DenseMap<Value, Value> stored;
  WalkResult result = function.walk([&](Operation *op) -> WalkResult {
    if (auto store = dyn_cast<StoreOp>(op)) {
      stored[getSource(store.getMemref())] = store.getMemref();
    } else if (auto load = dyn_cast<LoadOp>(op)) {
      Value view = stored.lookup(getSource(load.getMemref()));
      if (view == load.getMemref())
        return load.emitOpError("cannot see an earlier store across control "
                                "flow or another dialect's memory access");
      if (view)
        return load.emitOpError("cannot see an earlier store through another "
                                "view of its memref: load before storing");
    } else if (op->getNumOperands() > 0 && op->getNumResults() > 0 &&
               isa<MemRefType>(op->getOperand(0).getType()) &&
               isa<MemRefType>(op->getResult(0).getType())) {
      Value source = getSource(op->getOperand(0));
      sources[op->getResult(0)] = source;
    }
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// The caller checks each launch's bounds, but of a gather's view it sees only
/// the upper one.
static void checkLowerBound(memref::ReinterpretCastOp op) {
  Value array = getRoot(op);
  while (auto base = array.getDefiningOp<memref::ExtractStridedMetadataOp>())
    array = getRoot(base.getSource());
  auto type = dyn_cast<MemRefType>(array.getType());
  if (!type || !type.isStrided())
    return;

  ShapeValues shapes;
  StridedView whole = shapes.getView(array);
  StridedView view{array, op.getMixedOffsets().front(), op.getMixedSizes(),
                   op.getMixedStrides()};
  FoldingBuilder b(op.getLoc(), op);
  Expr isInside = view.createSpan(b).first.signedGe(whole.createSpan(b).first);
  for (OpFoldResult size : view.sizes)
    isInside = isInside | b(size).eq(0);
  b.require(isInside, "memref.reinterpret_cast reaches outside its array");
}

static void loadArguments(Block &body) {
  auto builder = OpBuilder::atBlockBegin(&body);
  for (BlockArgument argument : body.getArguments()) {
    if (!isArray(argument.getType()))
      continue;
    auto type = cast<RankedTensorType>(argument.getType());
    argument.setType(getBufferType(type));
    auto load = LoadOp::create(builder, argument.getLoc(), type, argument);
    argument.replaceAllUsesExcept(load, load);
  }
}

static void storeResults(func::ReturnOp op) {
  FoldingBuilder builder(op.getLoc(), op);
  ShapeValues shapes;
  SmallVector<Value> extents;
  for (Value result : op.getOperands()) {
    Value buffer = op->getBlock()->addArgument(
        getBufferType(cast<RankedTensorType>(result.getType())), op.getLoc());
    // The buffer's own extents mean nothing while the caller is learning them.
    StridedView view = shapes.getView(buffer);
    view.sizes = shapes.getExtents(result);
    StoreOp::create(builder, result, view.create(builder));
    for (OpFoldResult extent : view.sizes)
      extents.push_back(builder(extent));
  }
  op->setOperands(extents);
}

namespace {
struct PassBuffersPass : impl::PassBuffersPassBase<PassBuffersPass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    auto op = function.getBody().hasOneBlock()
                  ? dyn_cast<func::ReturnOp>(function.front().getTerminator())
                  : nullptr;
    if (!op) {
      emitError(function.getLoc(), "the function's body must be one block");
      return signalPassFailure();
    }
    for (auto [number, type] : llvm::enumerate(function.getResultTypes())) {
      if (!isArray(type)) {
        emitError(function.getLoc())
            << "result " << number << " has type " << type
            << ", but only tensors that ElemOps ops take can be returned";
        return signalPassFailure();
      }
    }

    if (failed(verifyLoadsPrecedeStores(function)))
      return signalPassFailure();

    function.walk(checkLowerBound);
    loadArguments(function.front());
    storeResults(op);
    function.removeResAttrsAttr();
    function.removeArgAttrsAttr();
    function.setType(FunctionType::get(&getContext(),
                                       function.front().getArgumentTypes(),
                                       op.getOperandTypes()));
  }
};
} // namespace

} // namespace mlir::elemops
