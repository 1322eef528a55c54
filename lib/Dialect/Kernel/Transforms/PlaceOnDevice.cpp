//===- PlaceOnDevice.cpp - Moves kernels' buffers to the GPU --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Analysis/BufferPlacement.h"
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::elemops::kernel {

#define GEN_PASS_DEF_PLACEONDEVICEPASS
#include "ElemOps/Dialect/Kernel/Transforms/Passes.h.inc"

namespace {

/// What a GPU's allocator guarantees, in bytes.
constexpr unsigned kDeviceAlignment = 256;

class Placer {
public:
  explicit Placer(ModuleOp module)
      : placement(module), b(module.getLoc(), module.getContext()) {}

  /// Returns the ops that allocate, copy or free a kernel's buffer.
  SmallVector<std::pair<Operation *, Placement>> findOps(ModuleOp module);
  LogicalResult rewrite(Operation *op, Placement where);

private:
  /// Upstream lowers GPU memory ops only in their asynchronous form.
  template <typename Op, typename... Operands>
  void runAndWait(Operands... operands) {
    Value token = startStream();
    waitFor(Op::create(b, token.getType(), token, operands...).getAsyncToken());
  }
  Value startStream() {
    return gpu::WaitOp::create(b, b.getType<gpu::AsyncTokenType>(),
                               ValueRange())
        .getAsyncToken();
  }
  void waitFor(Value token) { gpu::WaitOp::create(b, Type(), token); }

  FailureOr<Value> allocate(MemRefType type, ValueRange sizes, Placement where);
  LogicalResult replace(Operation *op, ValueRange sizes, Placement where);
  LogicalResult upload(memref::GetGlobalOp op, Placement where);
  void freeAtExits(Value buffer, Operation *scope);

  BufferPlacement placement;
  SymbolTableCollection symbols;
  ImplicitLocOpBuilder b;
};

SmallVector<std::pair<Operation *, Placement>>
Placer::findOps(ModuleOp module) {
  SmallVector<std::pair<Operation *, Placement>> ops;
  module.walk([&](Operation *op) {
    Value buffer;
    if (isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>(op))
      buffer = op->getResult(0);
    else if (isa<memref::CopyOp, memref::DeallocOp>(op))
      buffer = op->getOperand(0);
    if (buffer && placement.get(buffer) != Placement::Host)
      ops.emplace_back(op, placement.get(buffer));
  });
  return ops;
}

FailureOr<Value> Placer::allocate(MemRefType type, ValueRange sizes,
                                  Placement where) {
  if (!type.getLayout().isIdentity())
    return emitError(b.getLoc())
           << "cannot allocate " << type
           << " on a GPU: its layout must be the identity";
  gpu::AllocOp alloc;
  if (where == Placement::Shared) {
    alloc = gpu::AllocOp::create(b, type, Type(), ValueRange(), sizes,
                                 ValueRange(), /*hostShared=*/true);
  } else {
    Value token = startStream();
    alloc = gpu::AllocOp::create(b, type, token.getType(), token, sizes,
                                 ValueRange());
    waitFor(alloc.getAsyncToken());
  }
  return memref::AssumeAlignmentOp::create(b, alloc.getMemref(),
                                           kDeviceAlignment)
      .getResult();
}

/// Frees `buffer` wherever control leaves the region of `scope`.
void Placer::freeAtExits(Value buffer, Operation *scope) {
  for (Block &block : scope->getRegion(0)) {
    if (block.getNumSuccessors() > 0)
      continue;
    b.setInsertionPoint(block.getTerminator());
    runAndWait<gpu::DeallocOp>(buffer);
  }
}

LogicalResult Placer::replace(Operation *op, ValueRange sizes,
                              Placement where) {
  bool isOnStack = isa<memref::AllocaOp>(op);
  Operation *scope = op->getParentOp();
  if (isOnStack && (!scope->hasTrait<OpTrait::AutomaticAllocationScope>() ||
                    op->getBlock() != &scope->getRegion(0).front()))
    return op->emitOpError("is used by a GPU kernel, so it must be in the "
                           "first block of its allocation scope");
  FailureOr<Value> buffer =
      allocate(cast<MemRefType>(op->getResult(0).getType()), sizes, where);
  if (failed(buffer))
    return failure();
  op->getResult(0).replaceAllUsesWith(*buffer);
  op->erase();
  if (isOnStack)
    freeAtExits(*buffer, scope);
  return success();
}

/// Gives each call of the function its own copy of a constant.
LogicalResult Placer::upload(memref::GetGlobalOp op, Placement where) {
  auto global =
      symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, op.getNameAttr());
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!global.getConstant() || !function)
    return op.emitOpError("is used by a GPU kernel, so it must be a constant, "
                          "read in a function");
  for (Block &block : function.getFunctionBody())
    for (Value value : block.getTerminator()->getOperands())
      if (auto view = dyn_cast<MemrefValue>(value);
          view && block.hasNoSuccessors() &&
          memref::skipViewLikeOps(view) == op.getResult())
        return op.emitOpError("is used by a GPU kernel, so it cannot be "
                              "returned");

  b.setInsertionPointToStart(&function.front());
  FailureOr<Value> buffer = allocate(op.getType(), {}, where);
  if (failed(buffer))
    return failure();
  runAndWait<gpu::MemcpyOp>(*buffer, b.clone(*op)->getResult(0));
  op.replaceAllUsesWith(*buffer);
  op.erase();
  freeAtExits(*buffer, function);
  return success();
}

LogicalResult Placer::rewrite(Operation *op, Placement where) {
  b.setLoc(op->getLoc());
  b.setInsertionPoint(op);
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<memref::AllocOp, memref::AllocaOp>([&](auto alloc) {
        return replace(op, alloc.getDynamicSizes(), where);
      })
      .Case([&](memref::GetGlobalOp global) { return upload(global, where); })
      .Case([&](memref::DeallocOp dealloc) {
        runAndWait<gpu::DeallocOp>(dealloc.getMemref());
        op->erase();
        return success();
      })
      .Case([&](memref::CopyOp copy) -> LogicalResult {
        if (!llvm::all_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>))
          return op->emitOpError("of a GPU's memory must have a known rank");
        // `gpu.memcpy` knows neither offsets nor strides.
        linalg::makeMemRefCopyOp(b, op->getLoc(), copy.getSource(),
                                 copy.getTarget());
        op->erase();
        return success();
      });
}

struct PlaceOnDevicePass : impl::PlaceOnDevicePassBase<PlaceOnDevicePass> {
  void runOnOperation() override {
    Placer placer(getOperation());
    for (auto [op, where] : placer.findOps(getOperation()))
      if (failed(placer.rewrite(op, where)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace mlir::elemops::kernel
