//===- GuardOverlap.cpp - Buffers that may overlap ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprint.h"
#include "KernelBuilder.h"
#include "Snapshot.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_GUARDOVERLAPPASS
#include "ElemOps/Transforms/Passes.h.inc"

namespace {

/// Guards kernels that together make one simultaneous update.
class OverlapGuard {
public:
  OverlapGuard(IndexAlgebra &algebra, DominanceInfo &dominance,
               ArrayRef<linalg::GenericOp> kernels)
      : algebra(algebra), dominance(dominance), kernels(kernels),
        b(kernels.front()->getLoc(), kernels.front()) {}

  void apply() {
    checkOutputs();
    snapshotReads();
  }

private:
  bool areSeparate(Value lhs, Value rhs) const;
  Footprint getFootprint(Value memref, bool relative = false);
  std::pair<Footprint, Footprint> getFootprints(Value lhs, Value rhs);
  void checkOutputs();
  Expr isInPlace(Value buffer, const Polynomial &position, Value output,
                 ArrayRef<Polynomial> loops);
  void snapshotReads();

  IndexAlgebra &algebra;
  DominanceInfo &dominance;
  ArrayRef<linalg::GenericOp> kernels;
  FoldingBuilder b;
  std::map<std::pair<void *, bool>, Footprint> footprints;
};

/// Whether the IR alone shows that two memrefs share no memory.
bool OverlapGuard::areSeparate(Value lhs, Value rhs) const {
  auto isNewerThan = [&](Value buffer, Value other) {
    Operation *op = buffer.getDefiningOp();
    return isa_and_present<memref::AllocOp, memref::AllocaOp>(op) &&
           dominance.properlyDominates(other, op);
  };
  lhs = getRoot(lhs);
  rhs = getRoot(rhs);
  auto lhsGlobal = lhs.getDefiningOp<memref::GetGlobalOp>();
  auto rhsGlobal = rhs.getDefiningOp<memref::GetGlobalOp>();
  if (lhsGlobal && rhsGlobal)
    return lhsGlobal.getName() != rhsGlobal.getName();
  return isNewerThan(lhs, rhs) || isNewerThan(rhs, lhs);
}

/// A `relative` footprint counts from the base pointer, and so may be static.
Footprint OverlapGuard::getFootprint(Value memref, bool relative) {
  std::pair key(memref.getAsOpaquePointer(), relative);
  if (auto known = footprints.find(key); known != footprints.end())
    return known->second;
  Value pointer =
      relative
          ? Value(b.index(0))
          : memref::ExtractAlignedPointerAsIndexOp::create(b, getRoot(memref));
  return footprints
      .try_emplace(key, b, algebra.shapes.getView(memref), b(pointer))
      .first->second;
}

std::pair<Footprint, Footprint> OverlapGuard::getFootprints(Value lhs,
                                                            Value rhs) {
  bool relative = getRoot(lhs) == getRoot(rhs);
  return {getFootprint(lhs, relative), getFootprint(rhs, relative)};
}

void OverlapGuard::checkOutputs() {
  SmallVector<Value> earlier;
  for (linalg::GenericOp kernel : kernels) {
    for (Value output : kernel.getOutputs()) {
      if (!cast<MemRefType>(output.getType()).getLayout().isIdentity())
        getFootprint(output, /*relative=*/true).requireDistinctElements(b);
      for (Value other : earlier) {
        if (areSeparate(output, other))
          continue;
        auto [first, second] = getFootprints(other, output);
        first.requireDisjointFrom(b, second);
      }
      earlier.push_back(output);
    }
  }
}

/// Whether each point reads, at `position` in `buffer`, the very bytes of
/// `output` that it writes.
Expr OverlapGuard::isInPlace(Value buffer, const Polynomial &position,
                             Value output, ArrayRef<Polynomial> loops) {
  if (getElementBytes(buffer.getType()) != getElementBytes(output.getType()))
    return b.boolean(false);
  StridedView target = algebra.shapes.getView(output);
  Address gap =
      algebra.decompose(position - algebra.linearize(target, loops), loops);
  auto build = [&](const Polynomial &invariant) {
    return b(algebra.createInvariant(b, invariant));
  };

  auto [read, written] = getFootprints(buffer, output);
  Expr same =
      read.getAddress(build(gap.offset)).eq(written.getAddress(build(0)));
  for (auto [stride, size] : llvm::zip_equal(gap.strides, target.sizes))
    same = same & (build(stride).eq(0) | b(size).eq(1));
  for (const Polynomial &coefficient : gap.nonlinear)
    same = same & build(coefficient).eq(0);
  return same;
}

void OverlapGuard::snapshotReads() {
  struct Hazard {
    Expr condition;
    SmallVector<memref::LoadOp> loads;
  };
  llvm::MapVector<Value, Hazard> hazards;
  SmallVector<Value> written;

  for (linalg::GenericOp kernel : kernels) {
    llvm::append_range(written, kernel.getOutputs());
    Indices loops = algebra.createLoops(kernel.getOutputs());
    IndexAlgebra::Evaluation indices(algebra, kernel, loops);
    for (auto load : kernel.getBody()->getOps<memref::LoadOp>()) {
      Value buffer = load.getMemref();
      Expr overlaps = b.boolean(false);
      for (Value output : written) {
        if (areSeparate(buffer, output))
          continue;
        auto [source, target] = getFootprints(buffer, output);
        overlaps = overlaps | source.spanMeets(target);
      }

      // Outputs are disjoint, so a read in place with one meets no other.
      Polynomial position =
          algebra.linearize(algebra.shapes.getView(buffer),
                            indices[ValueRange(load.getIndices())]);
      for (Value output : kernel.getOutputs())
        if (!areSeparate(buffer, output))
          overlaps = overlaps & ~isInPlace(buffer, position, output, loops);

      if (matchPattern(Value(overlaps), m_Zero()))
        continue;
      Hazard &hazard = hazards[buffer];
      hazard.condition =
          hazard.condition ? hazard.condition | overlaps : overlaps;
      hazard.loads.push_back(load);
    }
  }

  for (auto &[buffer, hazard] : hazards) {
    Value snapshot = snapshotIf(b, algebra.shapes, hazard.condition, buffer,
                                kernels.back()->getNextNode());
    if (snapshot.getDefiningOp<scf::IfOp>()) {
      // Keeps the buffer's extents, which the loops are known to equal.
      StridedView view = algebra.shapes.getView(snapshot);
      view.sizes = algebra.shapes.getExtents(buffer);
      snapshot = view.create(b);
    }
    for (memref::LoadOp load : hazard.loads)
      load.getMemrefMutable().set(snapshot);
  }
}

struct GuardOverlapPass : impl::GuardOverlapPassBase<GuardOverlapPass> {
  void runOnOperation() override {
    IndexAlgebra algebra(getOperation());
    SmallVector<linalg::GenericOp> kernels = getFusedKernels(getOperation());
    for (ArrayRef rest(kernels); !rest.empty();) {
      size_t count = 1;
      while (count < rest.size() &&
             rest[count]->removeDiscardableAttr(kSimultaneousAttr))
        ++count;
      OverlapGuard(algebra, getAnalysis<DominanceInfo>(),
                   rest.take_front(count))
          .apply();
      rest = rest.drop_front(count);
    }
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace mlir::elemops
