//===- Fuse.cpp - Which generics are fused together -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"

#include "ElemOps/Transforms/Passes.h"
#include "ElemOps/Transforms/Utils/Generics.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_FUSEPASS
#include "ElemOps/Transforms/Passes.h.inc"

/// Whether `op` computes new tensors, or stores a tensor's elements.
static bool isFusible(Operation *op) {
  auto generic = dyn_cast<linalg::GenericOp>(op);
  if (!generic || !isPointwise(generic))
    return false;
  if (op->getNumResults() > 0)
    return llvm::all_of(generic.getOutputs(), [](Value output) {
      return output.getDefiningOp<tensor::EmptyOp>();
    });
  Block *body = generic.getBody();
  return generic.getNumDpsInits() == 1 &&
         body->getTerminator()
             ->getOperand(0)
             .getDefiningOp<tensor::ExtractOp>();
}

namespace {

/// Cuts a block into runs, and fuses each.
class RunCollector {
public:
  explicit RunCollector(IndexAlgebra &algebra) : algebra(algebra) {}

  void visit(Block &block) {
    SmallVector<Operation *> ops(llvm::make_pointer_range(block));
    SmallVector<Operation *> parents;
    for (Operation *op : ops) {
      if (isFusible(op)) {
        add(cast<linalg::GenericOp>(op));
        continue;
      }
      if (dependsOnRun(op))
        flush();
      if (op->getNumRegions() > 0 && !isa<linalg::LinalgOp>(op))
        parents.push_back(op);
    }
    flush();

    for (Operation *parent : parents)
      for (Region &region : parent->getRegions())
        for (Block &nested : region)
          visit(nested);
  }

private:
  void add(linalg::GenericOp generic) {
    bool loads = !generic.getBody()->getOps<memref::LoadOp>().empty();
    Value output = generic.getOutputs().front();
    if ((loads && !stored.empty()) || stored.contains(output))
      flush();
    if (generic->getNumResults() == 0)
      stored.insert(output);
    hasLoads |= loads;
    run.insert(generic);
  }

  /// Whether `op` needs the run's results, or could tell if it were put off.
  bool dependsOnRun(Operation *op) const {
    if (run.empty())
      return false;
    WalkResult use = op->walk([&](Operation *nested) {
      for (Value operand : nested->getOperands())
        if (run.contains(operand.getDefiningOp()))
          return WalkResult::interrupt();
      return WalkResult::advance();
    });
    if (use.wasInterrupted())
      return true;
    if (isa<cf::AssertOp>(op) || (!hasLoads && stored.empty()))
      return false;
    auto effects = getEffectsRecursively(op);
    return !effects || llvm::any_of(*effects, [&](const auto &effect) {
      return isa<MemoryEffects::Read>(effect.getEffect())
                 ? !stored.empty()
                 : !isa<MemoryEffects::Allocate>(effect.getEffect());
    });
  }

  void flush() {
    fuseRun(algebra, run);
    run.clear();
    stored.clear();
    hasLoads = false;
  }

  IndexAlgebra &algebra;
  Run run;
  DenseSet<Value> stored;
  bool hasLoads = false;
};

/// Each result is a buffer of its own, which the caller frees. An argument, a
/// constant or a repeated result is therefore copied.
void copyBorrowedResults(ShapeValues &shapes, func::ReturnOp op) {
  FoldingBuilder builder(op.getLoc(), op);
  DenseSet<Value> returned;
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    auto type = dyn_cast<RankedTensorType>(value.getType());
    if (!type || !type.getElementType().isIntOrFloat())
      continue;
    if (!returned.insert(value).second || isa<BlockArgument>(value) ||
        matchPattern(value, m_Constant()))
      operand.set(createCopy(builder, value, type, shapes.getExtents(value)));
  }
}

struct FusePass : impl::FusePassBase<FusePass> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    IndexAlgebra algebra(function);
    for (auto op : function.getOps<func::ReturnOp>())
      copyBorrowedResults(algebra.shapes, op);
    for (Block &block : function.getBody())
      RunCollector(algebra).visit(block);
    eraseDeadOps(function);
  }
};

} // namespace
} // namespace mlir::elemops
