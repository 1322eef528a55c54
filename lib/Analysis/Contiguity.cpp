//===- Contiguity.cpp - Layout facts from the IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Analysis/Contiguity.h"

#include "ElemOps/Analysis/KernelInterface.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::elemops;
namespace layout = ::elemops::layout;

constexpr unsigned kMaxDepth = 128;
constexpr Likely kLargeExtent = {1024, false};

namespace mlir::elemops {
static Likely operator+(Likely lhs, Likely rhs) {
  return {int64_t(uint64_t(lhs.value) + uint64_t(rhs.value)),
          lhs.isKnown && rhs.isKnown};
}

static Likely operator*(Likely lhs, Likely rhs) {
  auto isZero = [](Likely factor) { return factor.isKnown && !factor.value; };
  return {int64_t(uint64_t(lhs.value) * uint64_t(rhs.value)),
          (lhs.isKnown && rhs.isKnown) || isZero(lhs) || isZero(rhs)};
}
} // namespace mlir::elemops

/// A buffer about which nothing but its type is known.
static LikelyView guessView(Value memref) {
  int64_t rank = cast<MemRefType>(memref.getType()).getRank();
  LikelyView view{memref, 1, {0, false}};
  // Only the inner extents are large, so that their product cannot overflow.
  for (int64_t axis = 0; axis < rank; ++axis)
    view.sizes.push_back(rank - axis <= 4 ? kLargeExtent : Likely{2, false});
  return view;
}

/// Overrides what the type states, and makes any missing strides dense.
static void applyType(MemRefType type, LikelyView &view) {
  auto apply = [](int64_t stated, Likely &likely) {
    if (ShapedType::isStatic(stated))
      likely = {stated};
  };
  auto [strides, offset] = type.getStridesAndOffset();
  apply(offset, view.offset);
  bool lacksStrides = view.strides.empty();
  view.strides.resize(type.getRank());
  Likely dense = {1, type.getLayout().isIdentity()};
  for (int64_t axis = type.getRank(); axis-- > 0;) {
    apply(type.getDimSize(axis), view.sizes[axis]);
    if (lacksStrides)
      view.strides[axis] = dense;
    apply(strides[axis], view.strides[axis]);
    dense = dense * view.sizes[axis];
    dense.value = view.strides[axis].value * view.sizes[axis].value;
  }
}

LikelyView ContiguityAnalysis::findView(Value memref) {
  auto getAll = [&](ArrayRef<OpFoldResult> values) {
    return llvm::map_to_vector(
        values, [&](OpFoldResult value) { return getInteger(value); });
  };
  Operation *op = memref.getDefiningOp();
  if (!op || depth > kMaxDepth)
    return guessView(memref);
  if (isa<gpu::AllocOp, memref::AllocOp, memref::AllocaOp>(op)) {
    OpBuilder builder(op->getContext());
    LikelyView view = guessView(memref);
    auto type = cast<MemRefType>(memref.getType());
    auto onDevice = dyn_cast<gpu::AllocOp>(op);
    view.sizes = getAll(getMixedValues(
        type.getShape(),
        onDevice ? onDevice.getDynamicSizes()
                 : op->getOperands().take_front(type.getNumDynamicDims()),
        builder));
    if (auto alignment = op->getAttrOfType<IntegerAttr>("alignment"))
      view.baseAlignment = alignment.getInt();
    return view;
  }

  auto source = op->getNumOperands() > 0
                    ? dyn_cast<MemRefType>(op->getOperand(0).getType())
                    : MemRefType();
  if (!source || !source.isStrided())
    return guessView(memref);
  LikelyView view = getView(op->getOperand(0));
  LikelyView whole = view;
  if (auto assume = dyn_cast<memref::AssumeAlignmentOp>(op)) {
    view.baseAlignment =
        std::max<int64_t>(view.baseAlignment, assume.getAlignment());
  } else if (auto cast = dyn_cast<memref::ReinterpretCastOp>(op)) {
    view.offset = getInteger(cast.getMixedOffsets().front());
    view.sizes = getAll(cast.getMixedSizes());
    view.strides = getAll(cast.getMixedStrides());
  } else if (auto transpose = dyn_cast<memref::TransposeOp>(op)) {
    for (size_t axis = 0; axis < view.sizes.size(); ++axis) {
      unsigned from = transpose.getPermutation().getDimPosition(axis);
      view.sizes[axis] = whole.sizes[from];
      view.strides[axis] = whole.strides[from];
    }
  } else if (auto subview = dyn_cast<memref::SubViewOp>(op)) {
    view.sizes = view.strides = {};
    llvm::SmallBitVector dropped = subview.getDroppedDims();
    for (const auto &[axis, offset, size, step] : llvm::enumerate(
             getAll(subview.getMixedOffsets()), getAll(subview.getMixedSizes()),
             getAll(subview.getMixedStrides()))) {
      view.offset = view.offset + offset * whole.strides[axis];
      if (dropped[axis])
        continue;
      view.sizes.push_back(size);
      view.strides.push_back(step * whole.strides[axis]);
    }
  } else if (isa<memref::ExtractStridedMetadataOp>(op)) {
    view.sizes = view.strides = {};
  } else if (!isa<memref::CastOp>(op)) {
    return guessView(memref);
  }
  return view;
}

LikelyView ContiguityAnalysis::getView(Value memref) {
  if (auto found = views.find(memref); found != views.end())
    return found->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  LikelyView view = findView(memref);
  applyType(cast<MemRefType>(memref.getType()), view);
  return views[memref] = view;
}

Likely ContiguityAnalysis::findInteger(OpResult result) {
  Operation *op = result.getOwner();
  if (auto metadata = dyn_cast<memref::ExtractStridedMetadataOp>(op)) {
    LikelyView view = getView(metadata.getSource());
    SmallVector<Likely> results = {{}, view.offset};
    results.append(view.sizes);
    results.append(view.strides);
    return results[result.getResultNumber()];
  }
  if (auto dim = dyn_cast<memref::DimOp>(op)) {
    auto type = dyn_cast<MemRefType>(dim.getSource().getType());
    std::optional<int64_t> axis = dim.getConstantIndex();
    if (type && type.isStrided() && axis && *axis >= 0 &&
        *axis < type.getRank())
      return getView(dim.getSource()).sizes[*axis];
  }
  if (!isa_and_present<arith::ArithDialect>(op->getDialect()) ||
      !llvm::all_of(op->getOperandTypes(),
                    [](Type type) { return type.isIntOrIndex(); }))
    return kLargeExtent;

  // Folding may change an op, so it is a copy that meets the guesses.
  bool isKnown = true;
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    Likely likely = getInteger(operand);
    isKnown &= likely.isKnown;
    Type type = operand.getType();
    unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
    operands.push_back(IntegerAttr::get(
        type, APInt(64, likely.value, /*isSigned=*/true).sextOrTrunc(width)));
  }
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> folded;
  if (failed(copy->fold(operands, folded)) || folded.empty())
    return kLargeExtent;
  Likely likely = getInteger(folded[result.getResultNumber()]);
  return {likely.value, likely.isKnown && isKnown};
}

Likely ContiguityAnalysis::getInteger(OpFoldResult integer) {
  if (std::optional<std::pair<APInt, bool>> constant =
          getConstantAPIntValue(integer))
    return constant->first.isSignedIntN(64)
               ? Likely{constant->first.getSExtValue()}
               : kLargeExtent;
  auto result = dyn_cast_if_present<OpResult>(dyn_cast<Value>(integer));
  if (!result || depth > kMaxDepth)
    return kLargeExtent;
  if (auto found = integers.find(result); found != integers.end())
    return found->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Likely likely = findInteger(result);
  return integers[result] = likely;
}

layout::Nest ContiguityAnalysis::getNest(linalg::GenericOp kernel) {
  KernelInterface interface(kernel);
  layout::Nest nest;
  nest.bodySize = interface.bodySize;
  for (Likely size : getView(kernel.getOutputs().front()).sizes)
    nest.sizes.push_back(size.value > 0 ? size.value : kLargeExtent.value);
  layout::PerAxis zeros(nest.sizes.size());

  // Each buffer gets an aligned address, far from the others.
  DenseMap<Value, int64_t> addresses;
  for (OpOperand &operand : kernel->getOpOperands()) {
    layout::Operand &added = nest.operands.emplace_back(layout::Operand{
        roleOf(operand), storageBytes(getElementTypeOrSelf(operand.get())), 0,
        zeros});
    if (added.role == layout::Role::Immediate)
      continue;
    LikelyView view = getView(operand.get());
    int64_t fresh = int64_t(addresses.size() + 1) << 44;
    added.address = addresses.try_emplace(view.base, fresh).first->second +
                    view.offset.value * added.elementBytes;
    for (auto [stride, likely] : llvm::zip(added.strides, view.strides))
      stride = likely.value;
  }
  for (unsigned axis : interface.indexedAxes) {
    nest.operands.push_back({layout::Role::Index, 1, 0, zeros});
    nest.operands.back().strides[axis] = 1;
  }
  return nest;
}

bool ContiguityAnalysis::knowsShape(linalg::GenericOp kernel) {
  return llvm::all_of(kernel.getOperands(), [&](Value operand) {
    if (!isa<MemRefType>(operand.getType()))
      return true;
    LikelyView view = getView(operand);
    return llvm::all_of(llvm::concat<Likely>(view.sizes, view.strides),
                        [](Likely likely) { return likely.isKnown; });
  });
}

layout::Trust ContiguityAnalysis::getTrust(linalg::GenericOp kernel,
                                           layout::Target target) {
  return knowsShape(kernel) ? layout::Trust::Shape
         : target.isGPU()   ? layout::Trust::Alignment
                            : layout::Trust::Strides;
}

bool ContiguityAnalysis::isEmpty(linalg::GenericOp kernel) {
  return llvm::any_of(getView(kernel.getOutputs().front()).sizes,
                      [](Likely size) { return size.isKnown && !size.value; });
}
