//===- Fold.cpp - Folders -------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Evaluate.h"

using namespace mlir;
using namespace mlir::elemops;

/// The most elements that the folder reads or writes, other than as a splat.
static constexpr int64_t kMaxFoldedElements = 4096;

static bool isSmall(ShapedType type) {
  return type.getNumElements() <= kMaxFoldedElements;
}

/// Whether the result's shape tells that it is a splat if all operands are.
static bool keepsSplats(Operation *op) {
  if (auto iota = dyn_cast<IotaOp>(op))
    return iota.getType().getDimSize(iota.getAxis()) <= 1;
  if (auto bitcast = dyn_cast<BitcastOp>(op))
    return getElementWidth(bitcast.getType()) ==
           getElementWidth(bitcast.getInput().getType());
  return !isa<StackOp>(op);
}

static bool isWorthFolding(Operation *op, ArrayRef<DenseElementsAttr> inputs) {
  if (!llvm::all_of(getShapes(op->getResults()), ShapedType::isStaticShape))
    return false;
  if (keepsSplats(op) && llvm::all_of(inputs, llvm::IsaPred<SplatElementsAttr>))
    return true;
  // These cost a kernel no memory, whereas a dense constant does.
  if (isa<IotaOp, BroadcastOp>(op))
    return false;
  return isSmall(cast<ShapedType>(op->getResult(0).getType())) &&
         llvm::all_of(inputs, [](DenseElementsAttr input) {
           return isSmall(input.getType());
         });
}

static llvm::Error evaluateConstants(Operation *op,
                                     ArrayRef<DenseElementsAttr> inputs,
                                     ArrayRef<int64_t> extents,
                                     SmallVectorImpl<OpFoldResult> &results) {
  SmallVector<Array, 3> operands;
  for (DenseElementsAttr input : inputs)
    if (llvm::Error error =
            Array::fromAttribute(input).moveInto(operands.emplace_back()))
      return error;
  auto arrays = evaluate(cast<TensorOpInterface>(op), operands, extents);
  if (!arrays)
    return arrays.takeError();
  for (const Array &array : *arrays)
    if (llvm::Error error =
            array.toAttribute().moveInto(results.emplace_back()))
      return error;
  return llvm::Error::success();
}

LogicalResult
elemops::detail::foldConstants(Operation *op, ArrayRef<Attribute> operands,
                               SmallVectorImpl<OpFoldResult> &results) {
  SmallVector<DenseElementsAttr> inputs;
  SmallVector<int64_t> extents;
  for (Attribute operand : operands) {
    if (auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(operand))
      inputs.push_back(dense);
    else if (auto extent = dyn_cast_if_present<IntegerAttr>(operand))
      extents.push_back(extent.getInt());
    else
      return failure();
  }
  if (!isWorthFolding(op, inputs))
    return failure();
  // An op with a shape error stays, to report it when it runs.
  if (errorToBool(evaluateConstants(op, inputs, extents, results))) {
    results.clear();
    return failure();
  }
  return success();
}

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

OpFoldResult ZipOp::fold(FoldAdaptor) {
  if (getInputs().empty())
    return {};
  auto unzip = getInputs().front().getDefiningOp<UnzipOp>();
  if (!unzip || !llvm::equal(unzip.getOutputs(), getInputs()) ||
      unzip.getInput().getType() != getType() ||
      !llvm::equal(getType().getTypes(), getInputs().getTypes()))
    return {};
  return unzip.getInput();
}

LogicalResult UnzipOp::fold(FoldAdaptor,
                            SmallVectorImpl<OpFoldResult> &results) {
  // With no results, success would mean that the op changed in place.
  auto zip = getInput().getDefiningOp<ZipOp>();
  if (!zip || getOutputs().empty() ||
      !llvm::equal(zip.getInputs().getTypes(), getResultTypes()) ||
      !llvm::equal(zip.getType().getTypes(), getResultTypes()))
    return failure();
  llvm::append_range(results, zip.getInputs());
  return success();
}
