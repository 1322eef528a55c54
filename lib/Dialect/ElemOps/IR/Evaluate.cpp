//===- Evaluate.cpp - What each op does to whole tensors ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Evaluate.h"

#include "ElemOps/Dialect/ElemOps/IR/Scalar.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

#include <numeric>

using namespace mlir;
using namespace mlir::elemops;
using llvm::Expected;

static Expected<Array> evaluateElementwise(OpResult result,
                                           ArrayRef<Array> operands,
                                           const Shape &shape) {
  SmallVector<Array, 3> views;
  for (const Array &operand : operands)
    views.push_back(operand.broadcastTo(shape));

  // An axis along which no operand varies is computed once, so that splats stay
  // splats.
  Shape distinct = shape;
  for (size_t axis = 0; axis < shape.size(); ++axis)
    if (llvm::all_of(views, [&](Array &v) { return v.strides[axis] == 0; }))
      distinct[axis] = 1;
  for (Array &view : views)
    view.shape = distinct;

  Expected<Array> array =
      Array::allocate(getElementTypeOrSelf(result), distinct);
  if (!array)
    return array;
  mapElements(*array, views, getScalarFunction(result));
  return array->broadcastTo(shape);
}

static Expected<Array> evaluateIota(IotaOp op, const Shape &shape) {
  Shape line(shape.size(), 1);
  int64_t count = line[op.getAxis()] = shape[op.getAxis()];
  Type indexType = IntegerType::get(op.getContext(), 64);
  Expected<Array> indices = Array::allocate(indexType, line);
  if (!indices)
    return indices;
  auto *first = reinterpret_cast<int64_t *>(indices->data);
  std::iota(first, first + count, int64_t{0});

  Type type = op.getType().getElementType();
  Expected<Array> array = Array::allocate(type, line);
  if (!array)
    return array;
  mapElements(*array, *indices, getCastFunction(indexType, type));
  return array->broadcastTo(shape);
}

/// Reads the input's bytes in row-major order as `shape` and `type`.
static Expected<Array> reinterpret(const Array &input, const Shape &shape,
                                   Type type) {
  if (input.isSplat() &&
      getElementWidth(type) == getElementWidth(input.elementType))
    return Array{type, {}, {}, input.data, input.storage}.broadcastTo(shape);
  Expected<Array> dense = input.toDense();
  if (!dense)
    return dense;
  return Array{type, shape, getRowMajorStrides(type, shape), dense->data,
               dense->storage};
}

static Array evaluatePermute(PermuteOp op, Array array, const Shape &shape) {
  array.shape = shape;
  applyPermutationToVector(array.strides, op.getPermutation());
  return array;
}

static Array evaluateSlice(SliceOp op, const Array &input, const Shape &shape) {
  Array view{input.elementType, shape, {}, input.data, input.storage};
  size_t axis = 0;
  for (const Subscript &subscript : op.getSubscripts()) {
    if (subscript.kind == Subscript::Kind::NewAxis) {
      view.strides.push_back(0);
      continue;
    }
    int64_t extent = input.shape[axis];
    int64_t stride = input.strides[axis++];
    view.data += subscript.getFirst(extent) * stride;
    if (subscript.kind == Subscript::Kind::Range)
      view.strides.push_back(
          subscript.getCount(extent) > 1 ? stride * subscript.step : 0);
  }
  return view;
}

static Expected<Array> evaluateStack(StackOp op, ArrayRef<Array> inputs,
                                     const Shape &shape) {
  Expected<Array> array = Array::allocate(inputs[0].elementType, shape);
  if (!array)
    return array;
  Array plane = *array;
  plane.shape = inputs[0].shape;
  plane.strides.erase(plane.strides.begin() + op.getAxis());
  for (const Array &input : inputs) {
    plane.assign(input);
    plane.data += array->strides[op.getAxis()];
  }
  return array;
}

static Expected<Array> evaluateResult(OpResult result, ArrayRef<Array> operands,
                                      const Shape &shape) {
  Type type = getElementTypeOrSelf(result);
  if (llvm::is_contained(shape, 0))
    return Array::allocate(type, shape);
  return TypeSwitch<Operation *, Expected<Array>>(result.getOwner())
      .Case([&](IotaOp op) { return evaluateIota(op, shape); })
      .Case([&](BroadcastOp) { return operands[0].broadcastTo(shape); })
      .Case<ReshapeOp, BitcastOp>(
          [&](auto) { return reinterpret(operands[0], shape, type); })
      .Case(
          [&](PermuteOp op) { return evaluatePermute(op, operands[0], shape); })
      .Case([&](SliceOp op) { return evaluateSlice(op, operands[0], shape); })
      .Case([&](StackOp op) { return evaluateStack(op, operands, shape); })
      .Default([&](Operation *) {
        return evaluateElementwise(result, operands, shape);
      });
}

llvm::Error elemops::checkShape(ArrayRef<int64_t> shape, Type type) {
  auto shaped = cast<ShapedType>(type);
  if (shaped.hasRank() &&
      failed(verifyCompatibleShape(shape, shaped.getShape())))
    return llvm::createStringError("expected shape " +
                                   formatShape(shaped.getShape()) +
                                   ", but got " + formatShape(shape));
  if (!countElements(shape))
    return llvm::createStringError("shape " + formatShape(shape) +
                                   " has too many elements");
  return llvm::Error::success();
}

Expected<SmallVector<Array, 1>> elemops::evaluate(TensorOpInterface op,
                                                  ArrayRef<Array> operands,
                                                  ArrayRef<int64_t> extents) {
  // The shape rules would read some negative values as -1 or as dynamic.
  for (int64_t extent : extents)
    if (extent < 0)
      return llvm::createStringError("extent " + Twine(extent) +
                                     " is negative");
  Expected<Shape> shape = op.inferShape(
      llvm::map_to_vector(operands, [](const Array &a) { return a.shape; }),
      extents);
  if (!shape)
    return shape.takeError();

  SmallVector<Array, 1> results;
  for (OpResult result : op->getResults()) {
    if (llvm::Error error = checkShape(*shape, result.getType()))
      return error;
    Expected<Array> array = evaluateResult(result, operands, *shape);
    if (!array)
      return array.takeError();
    array->elementType = getElementTypeOrSelf(result);
    results.push_back(std::move(*array));
  }
  return results;
}
