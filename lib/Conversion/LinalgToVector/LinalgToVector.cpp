//===- LinalgToVector.cpp - Applies each kernel's plan --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Emitters.h"

#include "ElemOps/Analysis/KernelInterface.h"
#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_LINALGTOVECTORPASS
#include "ElemOps/Conversion/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;

scf::ForallOp mlir::elemops::buildForall(Expr count, Type indexType,
                                         Attribute mapping,
                                         function_ref<void(Expr)> bodyBuilder) {
  ImplicitLocOpBuilder &builder = count.getBuilder();
  auto loop = scf::ForallOp::create(
      builder, getAsOpFoldResult(count.resize(builder.getIndexType())),
      ValueRange(),
      mapping ? std::optional(builder.getArrayAttr(mapping)) : std::nullopt);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(loop.getTerminator());
  bodyBuilder(count.wrap(loop.getInductionVar(0)).resize(indexType));
  return loop;
}

/// Checks what a plan that was written by hand could get wrong about `op`.
static LogicalResult verifyPlan(linalg::GenericOp op, const Plan &plan) {
  if (!isKernel(op))
    return op.emitOpError("has a plan, but is not in kernel form");
  if (plan.rank != op.getNumLoops())
    return op.emitOpError("has ")
           << op.getNumLoops() << " loops, but a plan of rank " << plan.rank;
  if (plan.accesses.size() != size_t(plan.fields) * op->getNumOperands())
    return op.emitOpError(
        "has a plan without one access per operand and field");
  SmallVector<::elemops::layout::Role> roles;
  SmallVector<int64_t> elementBytes;
  for (OpOperand &operand : op->getOpOperands()) {
    roles.push_back(roleOf(operand));
    elementBytes.push_back(storageBytes(getElementTypeOrSelf(operand.get())));
  }
  if (!plan.isWellFormed(roles, elementBytes))
    return op.emitOpError("has a plan that its operands cannot follow");
  if (plan.hasPool() && op.hasIndexSemantics())
    return op.emitOpError("has a plan of boxes, but reads a loop index");
  return success();
}

/// Removes the last inputs of a `Boxes` kernel, which are its box's numbers.
static FailureOr<SmallVector<Value>> takeBox(linalg::GenericOp op,
                                             const Plan &plan) {
  if (plan.kind != Plan::Boxes)
    return SmallVector<Value>();
  size_t count = plan.countBoxNumbers(), inputCount = op.getInputs().size();
  auto isNumber = [](BlockArgument input) {
    OpOperand &operand =
        input.getOwner()->getParentOp()->getOpOperand(input.getArgNumber());
    return operand.get().getType().isSignlessInteger(64) && input.use_empty();
  };
  if (count > inputCount ||
      !llvm::all_of(op.getRegionInputArgs().take_back(count), isNumber))
    return op.emitOpError("has a plan of boxes, so its last ")
           << count << " inputs must be i64s that its body does not use";

  size_t first = inputCount - count;
  SmallVector<Value> numbers(op.getInputs().drop_front(first));
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps.erase(maps.begin() + first, maps.begin() + inputCount);
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  op.getInputsMutable().erase(first, count);
  op.getBody()->eraseArguments(first, count);
  return numbers;
}

/// Any byte but 0 is true, also where the body reads memory by itself.
static void loadBooleansAsBytes(linalg::GenericOp op) {
  op.walk([&](memref::LoadOp load) {
    if (!load.getType().isInteger(1))
      return;
    ImplicitLocOpBuilder builder(load.getLoc(), op);
    auto bytes = UnrealizedConversionCastOp::create(
        builder, Type(load.getMemRefType().clone(builder.getI8Type())),
        load.getMemRef());
    builder.setInsertionPoint(load);
    Expr byte(builder, memref::LoadOp::create(builder, bytes.getResult(0),
                                              load.getIndices()));
    load.replaceAllUsesWith(Value(byte.ne(0)));
    load.erase();
  });
}

static void applyPlan(linalg::GenericOp op, const Plan &plan,
                      ArrayRef<Value> boxNumbers) {
  loadBooleansAsBytes(op);
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto metadata =
      memref::ExtractStridedMetadataOp::create(builder, op.getOutputs()[0]);
  auto sizes = llvm::map_to_vector(
      metadata.getConstifiedMixedSizes(),
      [&](OpFoldResult size) { return Expr::fromIndex(builder, size); });
  Box<Expr> box = plan.makeBox<Expr>();
  box.forEachNumber(
      [&](Expr &number) { number = {builder, boxNumbers.consume_front()}; });

  buildIf(Expr::product(sizes).ne(0), [&] {
    Indexing indexing(builder, op, plan, sizes);
    scf::ForallOp grid = !plan.target.isGPU() ? emitCPUTasks(indexing, op, box)
                         : plan.kind == Plan::Boxes
                             ? emitGPUBoxes(indexing, op, box)
                             : emitGPUGrid(indexing, op);
    grid->setAttr(kernel::KernelDialect::kGridAttrName, builder.getUnitAttr());
  });
  op.erase();
}

namespace {
struct LinalgToVectorPass
    : mlir::elemops::impl::LinalgToVectorPassBase<LinalgToVectorPass> {
  void runOnOperation() override {
    WalkResult result = getOperation()->walk([](linalg::GenericOp op) {
      auto attr =
          op->getAttrOfType<kernel::PlanAttr>(kernel::PlanAttr::kAttrName);
      if (!attr)
        return WalkResult::advance();
      Plan plan = attr.getPlan();
      FailureOr<SmallVector<Value>> boxNumbers = takeBox(op, plan);
      if (failed(boxNumbers) || failed(verifyPlan(op, plan)))
        return WalkResult::interrupt();
      applyPlan(op, plan, *boxNumbers);
      return WalkResult::advance();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
