//===- KernelInterface.cpp - What a kernel takes from its host ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Analysis/KernelInterface.h"

#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::elemops;
using ::elemops::layout::Role;

static bool isStorable(Type type) {
  return (type.isSignlessInteger() || isa<FloatType>(type)) &&
         llvm::is_contained({1U, 8U, 16U, 32U, 64U, 128U},
                            type.getIntOrFloatBitWidth());
}

bool mlir::elemops::isKernel(linalg::GenericOp op) {
  auto isKernelOperand = [&](OpOperand &operand) {
    Type type = operand.get().getType();
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref)
      return op.isDpsInput(&operand) && type.isSignlessInteger(64);
    return memref.isStrided() && isStorable(memref.getElementType()) &&
           op.getMatchingIndexingMap(&operand).isIdentity() &&
           (op.isDpsInput(&operand) ||
            !op.payloadUsesValueFromOperand(&operand));
  };
  auto isScalarOp = [](Operation &inner) {
    return inner.getNumRegions() == 0 &&
           (isMemoryEffectFree(&inner) ||
            hasSingleEffect<MemoryEffects::Read>(&inner)) &&
           llvm::all_of(inner.getResultTypes(),
                        [](Type type) { return type.isIntOrIndexOrFloat(); });
  };
  return op.getNumDpsInits() > 0 && op.isAllParallelLoops() &&
         llvm::all_of(op->getOpOperands(), isKernelOperand) &&
         llvm::all_of(*op.getBody(), isScalarOp);
}

Role mlir::elemops::roleOf(OpOperand &operand) {
  if (!isa<MemRefType>(operand.get().getType()))
    return Role::Immediate;
  return cast<linalg::GenericOp>(operand.getOwner()).isDpsInit(&operand)
             ? Role::Output
             : Role::Input;
}

int64_t mlir::elemops::storageBytes(Type element) {
  return llvm::divideCeil(element.getIntOrFloatBitWidth(), 8);
}

/// Roughly how many simple ops `op` becomes. No target has 128-bit lanes.
static int64_t weigh(Operation &op) {
  int64_t weight = isa<kernel::DivModOp>(op) ? 12 : 1;
  bool isWide =
      op.getNumResults() > 0 && op.getResult(0).getType().isInteger(128);
  return isWide ? 8 * weight : weight;
}

KernelInterface::KernelInterface(linalg::GenericOp kernel) {
  for (Operation &op : *kernel.getBody())
    bodySize += weigh(op);

  for (auto index : kernel.getBody()->getOps<linalg::IndexOp>())
    if (!llvm::is_contained(indexedAxes, index.getDim()))
      indexedAxes.push_back(index.getDim());
  llvm::sort(indexedAxes);

  SetVector<Value> used;
  getUsedValuesDefinedAbove(kernel.getRegion(), kernel.getRegion(), used);
  for (Value value : used)
    if (!matchPattern(value, m_Constant()))
      captures.push_back(value);
}
