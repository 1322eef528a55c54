//===- Deallocation.cpp - Frees the buffers of tensors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Deallocation.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::elemops;

constexpr auto kManualAttr =
    bufferization::BufferizationDialect::kManualDeallocation;

/// On a call, its result types before bufferisation.
constexpr StringLiteral kResultsAttr = "elemops.original_results";

/// Tells a `to_tensor` of a temporary from one of the program's own memref.
constexpr StringLiteral kOwnsBufferAttr = "elemops.owns_buffer";

Value elemops::createOwningTensor(OpBuilder &builder, Location loc, Type type,
                                  Value buffer) {
  auto tensor = bufferization::ToTensorOp::create(
      builder, loc, type, buffer, /*restrict=*/true, /*writable=*/true);
  tensor->setDiscardableAttr(kOwnsBufferAttr, builder.getUnitAttr());
  return tensor;
}

static bool hasMemRefResult(Operation *op) {
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
}

Deallocation::Deallocation(func::FuncOp function)
    : function(function), originalType(function.getFunctionType()) {
  Builder builder(function);
  function.walk([&](Operation *op) {
    bool backsTensor = llvm::any_of(op->getUsers(), [](Operation *user) {
      return user->hasAttr(kOwnsBufferAttr);
    });
    if (hasEffect<MemoryEffects::Free>(op) ||
        (hasEffect<MemoryEffects::Allocate>(op) && !backsTensor &&
         hasMemRefResult(op)))
      op->setDiscardableAttr(kManualAttr, builder.getUnitAttr());
    if (isa<CallOpInterface>(op) && hasMemRefResult(op))
      op->setDiscardableAttr(
          kResultsAttr, builder.getTypeArrayAttr(TypeRange(op->getResults())));
  });
}

namespace {
/// Deallocation compares the addresses of all live memrefs, so one that is
/// passed along a path that never reads it cannot be poison.
struct BranchLifting : ControlFlowToSCFTransformation {
  Value getUndefValue(Location loc, OpBuilder &builder, Type type) override {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref || !memref.isStrided())
      return ControlFlowToSCFTransformation::getUndefValue(loc, builder, type);
    auto orZero = [&](int64_t value) -> OpFoldResult {
      if (ShapedType::isStatic(value))
        return builder.getIndexAttr(value);
      return arith::ConstantIndexOp::create(builder, loc, 0).getResult();
    };
    auto [strides, offset] = memref.getStridesAndOffset();
    Value element = memref::AllocOp::create(
        builder, loc,
        MemRefType::get({}, memref.getElementType(), AffineMap(),
                        memref.getMemorySpace()));
    return memref::ReinterpretCastOp::create(
        builder, loc, memref, element, orZero(offset),
        llvm::map_to_vector(memref.getShape(), orZero),
        llvm::map_to_vector(strides, orZero));
  }
};
} // namespace

/// Upstream's deallocation follows neither loops nor switches made of branches.
static LogicalResult liftBranches(func::FuncOp function) {
  IRRewriter rewriter(function);
  (void)eraseUnreachableBlocks(rewriter, function.getBody());
  BranchLifting lifting;
  DominanceInfo dominance;
  WalkResult result = function.walk([&](Region *region) -> WalkResult {
    return LogicalResult(transformCFGToSCF(*region, lifting, dominance));
  });
  return failure(result.wasInterrupted());
}

/// Upstream frees every memref that a call returns, so the program's own pass
/// as tuples. Returns the casts back to memrefs.
static SmallVector<UnrealizedConversionCastOp>
hideCallResults(func::FuncOp function) {
  SmallVector<UnrealizedConversionCastOp> casts;
  function.walk([&](CallOpInterface call) {
    auto types = cast_or_null<ArrayAttr>(call->removeAttr(kResultsAttr));
    if (!types)
      return;
    OpBuilder builder(call->getBlock(), ++call->getIterator());
    for (auto [result, type] : llvm::zip_equal(
             call->getResults(), types.getAsValueRange<TypeAttr>())) {
      if (!isa<BaseMemRefType>(type))
        continue;
      auto cast = UnrealizedConversionCastOp::create(builder, call.getLoc(),
                                                     type, Value(result));
      result.replaceAllUsesExcept(cast.getResult(0), cast);
      result.setType(builder.getTupleType(type));
      casts.push_back(cast);
    }
  });
  return casts;
}

static void revealCallResult(UnrealizedConversionCastOp cast) {
  cast.getOperand(0).setType(cast.getType(0));
  cast->replaceAllUsesWith(cast.getOperands());
  cast.erase();
}

/// Unless the function surely owns a memref, upstream chooses at run time
/// between returning it and returning a copy.
static void returnUncopied(Value returned) {
  if (auto choice = returned.getDefiningOp<scf::IfOp>()) {
    choice->replaceAllUsesWith(choice.thenYield().getOperands());
    choice.erase();
  }
}

LogicalResult Deallocation::run(SymbolTableCollection &symbols) {
  if (failed(liftBranches(function)))
    return failure();

  SmallVector<UnrealizedConversionCastOp> hidden = hideCallResults(function);
  if (failed(bufferization::deallocateBuffersOwnershipBased(function, {},
                                                            symbols)))
    return failure();
  llvm::for_each(hidden, revealCallResult);
  for (auto exit : function.getOps<func::ReturnOp>())
    for (auto [number, type] : llvm::enumerate(originalType.getResults()))
      if (isa<BaseMemRefType>(type))
        returnUncopied(exit.getOperand(number));
  function.walk([](Operation *op) { op->removeDiscardableAttr(kManualAttr); });
  return success();
}
