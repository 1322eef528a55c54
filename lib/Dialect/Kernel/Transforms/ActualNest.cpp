//===- ActualNest.cpp - A kernel's nest as run-time values ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ActualNest.h"

#include "ElemOps/Analysis/KernelInterface.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::elemops;
using namespace mlir::elemops::kernel;
using namespace ::elemops::layout;

ActualNest::ActualNest(ImplicitLocOpBuilder &builder, linalg::GenericOp kernel,
                       ContiguityAnalysis &analysis, const AxisMap &axes,
                       unsigned rank)
    : builder(builder),
      canRearrange(Expr::constant(builder, builder.getI1Type(), 1)) {
  SmallVector<Expr> zeros(kernel.getNumLoops(), constant(0));
  for (OpOperand &operand : kernel->getOpOperands()) {
    if (roleOf(operand) != Role::Immediate) {
      addOperand(operand, analysis);
      continue;
    }
    operands.push_back({.role = Role::Immediate,
                        .value = operand.get(),
                        .offset = constant(0),
                        .strides = zeros});
  }
  KernelInterface interface(kernel);
  for (unsigned axis : interface.indexedAxes) {
    operands.push_back(
        {.role = Role::Index, .offset = constant(0), .strides = zeros});
    operands.back().strides[axis] = constant(1);
  }
  rearrange(axes, rank);
}

/// Whether a view has a static offset, and elements before its base pointer.
static bool reachesBelowBase(const LikelyView &view) {
  int64_t lowest = view.offset.value;
  for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
    lowest += (size.value - 1) * std::min<int64_t>(stride.value, 0);
  return view.offset.isKnown && lowest < 0;
}

void ActualNest::addOperand(OpOperand &operand, ContiguityAnalysis &analysis) {
  LikelyView view = analysis.getView(operand.get());
  auto metadata =
      memref::ExtractStridedMetadataOp::create(builder, operand.get());
  auto choose = [&](Likely likely, Value actual) {
    return likely.isKnown ? constant(likely.value)
                          : Expr::fromIndex(builder, actual);
  };
  auto chooseAll = [&](ArrayRef<Likely> likely, ValueRange actual) {
    return llvm::map_to_vector(llvm::zip(likely, actual), [&](auto pair) {
      return std::apply(choose, pair);
    });
  };
  Value pointer =
      memref::ExtractAlignedPointerAsIndexOp::create(builder, operand.get());
  operands.push_back({roleOf(operand),
                      storageBytes(getElementTypeOrSelf(operand.get())),
                      metadata.getBaseBuffer(), view.base, view.baseAlignment,
                      Expr::fromIndex(builder, pointer),
                      choose(view.offset, metadata.getOffset()),
                      chooseAll(view.strides, metadata.getStrides())});
  Operand &added = operands.back();
  // `memref.reinterpret_cast` takes a negative offset only as a dynamic one,
  // and its folder would make a constant static. So add a zero that does not
  // fold.
  if (reachesBelowBase(view))
    added.offset = added.offset + added.pointer.eq(0).resize(64);
  if (added.role == Role::Output && sizes.empty())
    sizes = chooseAll(view.sizes, metadata.getSizes());
}

void ActualNest::rearrange(const AxisMap &axes, unsigned rank) {
  SmallVector<Expr> merged(rank, constant(1));
  for (auto [source, size] : llvm::enumerate(sizes)) {
    const auto *axis = llvm::find_if(
        axes, [&](const SourceAxis &axis) { return axis.source == source; });
    if (axis == axes.end())
      canRearrange = canRearrange & size.eq(1);
    else
      merged[axis->target] = merged[axis->target] * size;
  }

  for (Operand &operand : operands) {
    SmallVector<Expr> strides(rank);
    for (const SourceAxis &axis : axes) {
      Expr size = sizes[axis.source], stride = operand.strides[axis.source];
      if (axis.flipped) {
        operand.offset = operand.offset + (size - 1) * stride;
        stride = -stride;
      }
      if (Expr outer = strides[axis.target])
        canRearrange = canRearrange & outer.eq(stride * size);
      strides[axis.target] = stride;
    }
    if (axes.empty())
      strides.front() = constant(1);
    operand.strides = strides;
  }
  sizes = merged;
}

/// Whether a stream lies where the plan has it, relative to its leader.
Expr ActualNest::interleaves(const Plan &plan, unsigned stream) const {
  unsigned leaderStream = plan.leaderOf(stream);
  const Operand &operand = operands[stream / plan.fields];
  const Operand &leader = operands[leaderStream / plan.fields];
  auto offsetOf = [&](const Operand &of, unsigned id) {
    return of.offset + of.strides.back() * (id % plan.fields);
  };
  Expr distance = (offsetOf(operand, stream) - offsetOf(leader, leaderStream)) *
                  operand.elementBytes;
  if (operand.origin != leader.origin)
    distance = distance + operand.pointer - leader.pointer;
  Expr holds = distance.eq(plan.accesses[stream].field * operand.elementBytes);
  for (unsigned axis = 0; axis <= plan.laneAxis(); ++axis)
    holds = holds & operand.strides[axis].eq(leader.strides[axis]);
  return holds;
}

Expr ActualNest::hasStridesOf(const Plan &plan) const {
  Expr holds = canRearrange;
  auto require = [&](Expr condition) { holds = holds & condition; };
  if (plan.fields > 1)
    require(sizes.back().eq(plan.fields));

  unsigned laneAxis = plan.laneAxis();
  if (plan.isFlat())
    require(sizes[laneAxis].ge(plan.lanes));
  if (plan.rowSlots > 0) {
    Expr spare =
        Expr::product(plan.alongRow(sizes)) - (plan.lanes + plan.tailMargin);
    require(spare.lt((plan.rowSlots - 1) * plan.lanes + 1));
  }
  for (auto [stream, access] : llvm::enumerate(plan.accesses)) {
    ArrayRef<Expr> strides = operands[stream / plan.fields].strides;
    auto requireWindows = [&](unsigned first, unsigned last) {
      require(strides[last].eq(access.step));
      for (unsigned axis = first; axis < last; ++axis)
        require(strides[axis].eq(strides[axis + 1] * sizes[axis + 1]));
    };
    if (access.leader >= 0) {
      require(interleaves(plan, stream));
    } else if (access.kind == Access::Uniform) {
      for (Expr stride : strides.take_front(laneAxis + 1))
        require(stride.eq(0));
    } else if (access.kind == Access::Splat) {
      require(strides[laneAxis].eq(0));
    } else if (access.kind == Access::Staged) {
      requireWindows(plan.outerRank(), plan.tileAxis());
    } else if (access.kind == Access::Window) {
      requireWindows(plan.flatAxis(), laneAxis);
    }
  }
  return holds;
}

Expr ActualNest::hasAlignmentOf(const Plan &plan, const Nest &likely) const {
  int64_t modulus = plan.target.vectorBytes;
  Expr differences = constant(0);
  for (auto [stream, access] : llvm::enumerate(plan.accesses)) {
    const Operand &operand = operands[stream / plan.fields];
    if (!access.ownsWindow() || access.shifted ||
        access.chunkBytes <= operand.elementBytes)
      continue;
    const auto &expected = likely.operands[stream / plan.fields];
    Expr address = operand.offset * operand.elementBytes;
    if (operand.alignment < modulus)
      address = address + operand.pointer;
    differences = differences | (address - expected.address % modulus);
    for (auto [stride, likelyStride] :
         llvm::zip(operand.strides, expected.strides))
      differences =
          differences | (stride - likelyStride) * operand.elementBytes;
  }
  return (differences & (modulus - 1)).eq(0);
}

SmallVector<PlannedOperand> ActualNest::buildOperands() const {
  auto toIndex = [&](Expr value) -> Value {
    return value.resize(builder.getIndexType(), /*isSigned=*/true);
  };
  auto toMixed = [&](ArrayRef<Expr> values) {
    return getAsOpFoldResult(llvm::map_to_vector(values, toIndex));
  };
  return llvm::map_to_vector(operands, [&](const Operand &operand) {
    if (operand.role == Role::Immediate)
      return PlannedOperand{operand.value};
    if (operand.role == Role::Index) {
      PlannedOperand form = {toIndex(operand.offset)};
      llvm::append_range(form, llvm::map_range(operand.strides, toIndex));
      return form;
    }
    return PlannedOperand{memref::ReinterpretCastOp::create(
        builder, operand.value, getAsOpFoldResult(toIndex(operand.offset)),
        toMixed(sizes), toMixed(operand.strides))};
  });
}
