//===- PlannedKernel.cpp - A kernel, moved onto planned axes --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/Kernel/Transforms/PlannedKernel.h"

#include "ElemOps/Analysis/KernelInterface.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"
#include "ElemOps/Support/Expr.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::elemops;

static Value decodeImmediate(Expr low, ArrayRef<Value> words, Type type) {
  unsigned width = type.getIntOrFloatBitWidth();
  if (width == 1)
    return low.resize(8).ne(0);
  Expr bits = low.resize(width);
  if (width > 64)
    bits = bits | low.wrap(words.back()).resize(width) << 64;
  return bits.reinterpret(type);
}

static Value computeIndex(ImplicitLocOpBuilder &builder, ArrayRef<Value> form) {
  Expr index(builder, form.front());
  for (auto [axis, stride] : llvm::enumerate(form.drop_front()))
    index = index + index.wrap(linalg::IndexOp::create(builder, axis)) *
                        index.wrap(stride);
  return index;
}

void kernel::buildPlannedKernel(ImplicitLocOpBuilder &builder,
                                linalg::GenericOp original,
                                ::elemops::layout::Plan plan,
                                ArrayRef<PlannedOperand> operands,
                                ValueRange boxNumbers, IRMapping captures) {
  // The body computes its own indices, so they need no accesses.
  ArrayRef<PlannedOperand> indices =
      operands.drop_front(original->getNumOperands());
  operands = operands.drop_back(indices.size());
  plan.accesses.truncate(operands.size() * plan.fields);

  int64_t inputCount = original.getNumDpsInputs();
  auto values = llvm::map_to_vector(
      operands, [](const PlannedOperand &operand) { return operand.front(); });
  values.insert(values.begin() + inputCount, boxNumbers.begin(),
                boxNumbers.end());
  auto maps = llvm::map_to_vector(values, [&](Value value) {
    return isa<MemRefType>(value.getType())
               ? builder.getMultiDimIdentityMap(plan.rank)
               : AffineMap::get(plan.rank, 0, builder.getContext());
  });

  IRMapping &mapping = captures;
  auto buildBody = [&](OpBuilder &nested, Location loc, ValueRange arguments) {
    ImplicitLocOpBuilder body(loc, nested);
    visitUsedValuesDefinedAbove(original.getRegion(), [&](OpOperand *use) {
      if (!mapping.contains(use->get()) &&
          matchPattern(use->get(), m_Constant()))
        body.clone(*use->get().getDefiningOp(), mapping);
    });
    for (auto [old, argument, operand] :
         llvm::zip(original.getRegionInputArgs(), arguments, operands))
      mapping.map(Value(old), old.getType() == argument.getType()
                                  ? argument
                                  : decodeImmediate({body, argument}, operand,
                                                    old.getType()));

    SmallVector<Value> loopIndices(original.getNumLoops());
    KernelInterface interface(original);
    for (auto [axis, form] : llvm::zip(interface.indexedAxes, indices))
      loopIndices[axis] = computeIndex(body, form);
    for (Operation &op : *original.getBody()) {
      if (auto index = dyn_cast<linalg::IndexOp>(op))
        mapping.map(index.getResult(), loopIndices[index.getDim()]);
      else
        body.clone(op, mapping);
    }
  };

  int64_t outputCount = original.getNumDpsInits();
  auto planned = linalg::GenericOp::create(
      builder, ValueRange(values).drop_back(outputCount),
      ValueRange(values).take_back(outputCount), maps,
      SmallVector(plan.rank, utils::IteratorType::parallel), buildBody);
  planned->setAttr(PlanAttr::kAttrName, builder.getAttr<PlanAttr>(plan));
}
