//===- UnrollFields.cpp - Short axes as separate outputs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelBuilder.h"

#include "ElemOps/Transforms/Passes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_UNROLLFIELDSPASS
#include "ElemOps/Transforms/Passes.h.inc"

/// The most copies of a body: enough for the bytes of the widest element.
constexpr int64_t kMaxFields = 16;

/// The symbols that `kernel` computes elements from, as opposed to addresses.
static DenseSet<Symbol> getComputedSymbols(IndexAlgebra &algebra,
                                           linalg::GenericOp kernel,
                                           ArrayRef<Polynomial> loops) {
  DenseSet<Symbol> symbols;
  IndexAlgebra::Evaluation indices(algebra, kernel, loops);
  for (Operation &op : kernel.getBody()->without_terminator()) {
    if (isa<memref::LoadOp>(op) ||
        llvm::any_of(op.getResultTypes(), llvm::IsaPred<IndexType>))
      continue;
    for (Value operand : op.getOperands())
      if (operand.getType().isIndex())
        for (const auto &term : indices[operand])
          symbols.insert_range(term.first);
  }
  return symbols;
}

static void unrollFields(IndexAlgebra &algebra, linalg::GenericOp kernel) {
  Indices loops = algebra.createLoops(kernel.getOutputs());
  DenseSet<Symbol> computed = getComputedSymbols(algebra, kernel, loops);

  SmallVector<size_t> axes;
  SmallVector<int64_t> extents;
  int64_t copies = 1;
  Indices kept = loops;
  for (size_t axis : llvm::reverse(llvm::seq(loops.size()))) {
    if (loops[axis] == 0)
      continue;
    Symbol symbol = loops[axis].begin()->first.front();
    int64_t extent = algebra.getMeaning(symbol).bound.getConstant().value_or(0);
    if (!computed.contains(symbol) || extent < 1 ||
        extent > kMaxFields / copies)
      continue;
    axes.insert(axes.begin(), axis);
    extents.insert(extents.begin(), extent);
    copies *= extent;
    kept.erase(kept.begin() + axis);
  }
  if (axes.empty())
    return;

  FoldingBuilder b(kernel.getLoc(), kernel);
  KernelBuilder builder(algebra, b, kept);
  for (int64_t copy : llvm::seq(copies)) {
    Indices point = loops;
    for (auto [axis, index] :
         llvm::zip_equal(axes, delinearize(copy, computeStrides(extents))))
      point[axis] = index;
    builder.inlineKernel(kernel, point);
  }
  builder.finish();
  kernel.erase();
}

namespace {
struct UnrollFieldsPass : impl::UnrollFieldsPassBase<UnrollFieldsPass> {
  void runOnOperation() override {
    IndexAlgebra algebra(getOperation());
    for (linalg::GenericOp kernel : getFusedKernels(getOperation()))
      unrollFields(algebra, kernel);
    eraseDeadOps(getOperation());
  }
};
} // namespace

} // namespace mlir::elemops
