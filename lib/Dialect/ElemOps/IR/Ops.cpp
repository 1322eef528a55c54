//===- Ops.cpp - Verifiers and type inference -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;
using llvm::Expected;

static ArrayRef<int64_t> getShape(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

/// The values of `index` operands, as far as their type tells.
static Shape getUnknownExtents(ValueRange operands) {
  return Shape(llvm::count_if(operands.getTypes(), llvm::IsaPred<IndexType>),
               ShapedType::kDynamic);
}

static Expected<Shape> inferShapeFromTypes(Operation *op) {
  return cast<TensorOpInterface>(op).inferShape(
      getShapes(op->getOperands()), getUnknownExtents(op->getOperands()));
}

LogicalResult elemops::detail::verifyMatchingElementTypes(Operation *op,
                                                          TypeRange types) {
  auto shaped = llvm::make_filter_range(types, llvm::IsaPred<ShapedType>);
  for (Type type : shaped)
    if (Type first = *shaped.begin(); !haveMatchingElementTypes(first, type))
      return op->emitOpError("element types ")
             << getElementTypeOrSelf(first) << " and "
             << getElementTypeOrSelf(type) << " do not match";
  return success();
}

static LogicalResult verifyResultsHaveShape(Operation *op,
                                            ArrayRef<int64_t> shape) {
  for (Value result : op->getResults())
    if (failed(verifyCompatibleShape(getShape(result), shape)))
      return op->emitOpError("expected a result of shape ")
             << formatShape(shape) << ", but got "
             << formatShape(getShape(result));
  if (ShapedType::isStaticShape(shape) && !countElements(shape))
    return op->emitOpError("shape ")
           << formatShape(shape) << " has too many elements";
  return success();
}

LogicalResult elemops::detail::verifyResultShapes(Operation *op) {
  Expected<Shape> shape = inferShapeFromTypes(op);
  if (!shape)
    return op->emitOpError(toString(shape.takeError()));
  return verifyResultsHaveShape(op, *shape);
}

LogicalResult elemops::detail::inferResultTypes(
    std::optional<Location> location, Expected<Shape> shape, Type elementType,
    SmallVectorImpl<Type> &types, unsigned count) {
  if (!shape)
    return emitOptionalError(location, toString(shape.takeError()));
  types.append(count, RankedTensorType::get(*shape, elementType));
  return success();
}

/// Whether an axis has a dynamic extent that meets another that may not be 1.
static bool mayFailToBroadcast(ValueRange operands) {
  for (Value a : operands)
    for (Value b : operands)
      for (auto [extentA, extentB] :
           llvm::zip(llvm::reverse(getShape(a)), llvm::reverse(getShape(b))))
        if (a != b && ShapedType::isDynamic(extentA) && extentB != 1)
          return true;
  return false;
}

static bool indexesDynamicAxis(SliceOp op) {
  ArrayRef<int64_t> shape = getShape(op.getInput());
  return llvm::any_of(op.getSubscripts(), [&](const Subscript &subscript) {
    return subscript.kind != Subscript::Kind::NewAxis &&
           ShapedType::isDynamic(shape.consume_front()) &&
           subscript.kind == Subscript::Kind::Index;
  });
}

bool elemops::detail::mayFailShapeCheck(Operation *op) {
  if (!getUnknownExtents(op->getOperands()).empty())
    return true;
  if (llvm::all_of(getShapes(op->getOperands()), ShapedType::isStaticShape))
    return false;

  Shape inferred = llvm::cantFail(inferShapeFromTypes(op));
  for (Value result : op->getResults())
    for (auto [declared, extent] : llvm::zip_equal(getShape(result), inferred))
      if (ShapedType::isStatic(declared) && ShapedType::isDynamic(extent))
        return true;

  return TypeSwitch<Operation *, bool>(op)
      .Case([&](ElementwiseOpInterface) {
        return mayFailToBroadcast(op->getOperands());
      })
      .Case([](BitcastOp bitcast) {
        return getElementWidth(bitcast.getType()) >
                   getElementWidth(bitcast.getInput().getType()) &&
               ShapedType::isDynamic(getShape(bitcast.getInput()).back());
      })
      .Case([](PermuteOp) { return false; })
      .Case([](SliceOp slice) { return indexesDynamicAxis(slice); })
      .Default(true);
}

Value elemops::castToCompatibleType(OpBuilder &builder, Location loc,
                                    Value value, Type type) {
  // No memref op changes the element type. Lowering drops this with the signs.
  if (isa<MemRefType>(type) && value.getType() != type)
    return UnrealizedConversionCastOp::create(builder, loc, type, value)
        .getResult(0);
  Type elementType = getElementTypeOrSelf(type);
  if (getElementTypeOrSelf(value) != elementType)
    value = CastOp::create(builder, loc, value, elementType);
  if (value.getType() != type)
    value = tensor::CastOp::create(builder, loc, type, value);
  return value;
}

bool elemops::isMemRefSignCast(Operation *op) {
  return isa_and_present<UnrealizedConversionCastOp>(op) &&
         op->getNumResults() == 1 &&
         isa<MemRefType>(op->getResult(0).getType()) &&
         areCompatibleTypes(op->getOperandTypes(), op->getResultTypes());
}

//===----------------------------------------------------------------------===//
// Comparison, constants and casts
//===----------------------------------------------------------------------===//

LogicalResult CmpOp::inferReturnTypes(MLIRContext *context,
                                      std::optional<Location> location,
                                      Adaptor adaptor,
                                      SmallVectorImpl<Type> &types) {
  return detail::inferResultTypes(
      location, broadcastShapes(getShapes(adaptor.getOperands())),
      IntegerType::get(context, 1), types);
}

LogicalResult CmpOp::verify() {
  return detail::verifyMatchingElementTypes(*this, getOperandTypes());
}

LogicalResult SelectOp::inferReturnTypes(MLIRContext *,
                                         std::optional<Location> location,
                                         Adaptor adaptor,
                                         SmallVectorImpl<Type> &types) {
  return detail::inferResultTypes(
      location, broadcastShapes(getShapes(adaptor.getOperands())),
      getElementTypeOrSelf(adaptor.getTrueValue()), types);
}

LogicalResult SelectOp::verify() {
  return detail::verifyMatchingElementTypes(
      *this, {getTrueValue().getType(), getFalseValue().getType(), getType()});
}

LogicalResult ConstantOp::verify() {
  return verifyResultsHaveShape(*this, getValue().getType().getShape());
}

void CastOp::build(OpBuilder &builder, OperationState &state, Value input,
                   Type elementType, bool saturate) {
  build(builder, state, cast<ShapedType>(input.getType()).clone(elementType),
        input, saturate);
}

Expected<Shape> BitcastOp::inferShape(ArrayRef<Shape> shapes,
                                      ArrayRef<int64_t>) {
  return bitcastShape(shapes[0], getElementWidth(getInput().getType()),
                      getElementWidth(getType()));
}

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

template <auto Rule>
static Expected<Shape> applyToExtents(auto view, ArrayRef<Shape> shapes,
                                      ArrayRef<int64_t> dynamic) {
  Expected<Shape> extents = mergeExtents(view.getStaticExtents(), dynamic);
  return extents ? Rule(shapes[0], *extents) : extents.takeError();
}

template <auto Rule>
static LogicalResult inferFromExtents(std::optional<Location> location,
                                      auto adaptor,
                                      SmallVectorImpl<Type> &types) {
  return elemops::detail::inferResultTypes(
      location,
      applyToExtents<Rule>(adaptor, getShapes(adaptor.getOperands()),
                           getUnknownExtents(adaptor.getExtents())),
      getElementTypeOrSelf(adaptor.getInput()), types);
}

Expected<Shape> IotaOp::inferShape(ArrayRef<Shape>, ArrayRef<int64_t> dynamic) {
  Expected<Shape> extents = mergeExtents(getStaticExtents(), dynamic);
  return extents ? iotaShape(*extents, getAxis()) : extents.takeError();
}

Expected<Shape> BroadcastOp::inferShape(ArrayRef<Shape> shapes,
                                        ArrayRef<int64_t> dynamic) {
  return applyToExtents<broadcastShapeTo>(*this, shapes, dynamic);
}

LogicalResult BroadcastOp::inferReturnTypes(MLIRContext *,
                                            std::optional<Location> location,
                                            Adaptor adaptor,
                                            SmallVectorImpl<Type> &types) {
  return inferFromExtents<broadcastShapeTo>(location, adaptor, types);
}

Expected<Shape> ReshapeOp::inferShape(ArrayRef<Shape> shapes,
                                      ArrayRef<int64_t> dynamic) {
  return applyToExtents<reshapeShape>(*this, shapes, dynamic);
}

LogicalResult ReshapeOp::inferReturnTypes(MLIRContext *,
                                          std::optional<Location> location,
                                          Adaptor adaptor,
                                          SmallVectorImpl<Type> &types) {
  return inferFromExtents<reshapeShape>(location, adaptor, types);
}

Expected<Shape> PermuteOp::inferShape(ArrayRef<Shape> shapes,
                                      ArrayRef<int64_t>) {
  return permuteShape(shapes[0], getPermutation());
}

LogicalResult PermuteOp::inferReturnTypes(MLIRContext *,
                                          std::optional<Location> location,
                                          Adaptor adaptor,
                                          SmallVectorImpl<Type> &types) {
  Value input = adaptor.getInput();
  return detail::inferResultTypes(
      location, permuteShape(getShape(input), adaptor.getPermutation()),
      getElementTypeOrSelf(input), types);
}

Expected<Shape> SliceOp::inferShape(ArrayRef<Shape> shapes, ArrayRef<int64_t>) {
  return sliceShape(shapes[0], getSubscripts());
}

LogicalResult SliceOp::inferReturnTypes(MLIRContext *,
                                        std::optional<Location> location,
                                        Adaptor adaptor,
                                        SmallVectorImpl<Type> &types) {
  Value input = adaptor.getInput();
  return detail::inferResultTypes(
      location, sliceShape(getShape(input), adaptor.getSubscripts()),
      getElementTypeOrSelf(input), types);
}

Expected<Shape> StackOp::inferShape(ArrayRef<Shape> shapes, ArrayRef<int64_t>) {
  return stackShapes(shapes, getAxis());
}

LogicalResult StackOp::inferReturnTypes(MLIRContext *,
                                        std::optional<Location> location,
                                        Adaptor adaptor,
                                        SmallVectorImpl<Type> &types) {
  ValueRange inputs = adaptor.getInputs();
  return detail::inferResultTypes(
      location, stackShapes(getShapes(inputs), adaptor.getAxis()),
      inputs.empty() ? Type() : getElementTypeOrSelf(inputs[0]), types);
}

//===----------------------------------------------------------------------===//
// Memory and tuples
//===----------------------------------------------------------------------===//

LogicalResult LoadOp::inferReturnTypes(MLIRContext *,
                                       std::optional<Location> location,
                                       Adaptor adaptor,
                                       SmallVectorImpl<Type> &types) {
  Value memref = adaptor.getMemref();
  return detail::inferResultTypes(location, Shape(getShape(memref)),
                                  getElementTypeOrSelf(memref), types);
}

LogicalResult LoadOp::verify() {
  return verifyResultsHaveShape(*this, getShape(getMemref()));
}

LogicalResult StoreOp::verify() {
  Expected<Shape> shape =
      broadcastShapeTo(getShape(getValue()), getShape(getMemref()));
  return shape ? success() : emitOpError(toString(shape.takeError()));
}

LogicalResult ZipOp::inferReturnTypes(MLIRContext *context,
                                      std::optional<Location>, Adaptor adaptor,
                                      SmallVectorImpl<Type> &types) {
  types.push_back(TupleType::get(context, adaptor.getInputs().getTypes()));
  return success();
}

LogicalResult UnzipOp::inferReturnTypes(MLIRContext *, std::optional<Location>,
                                        Adaptor adaptor,
                                        SmallVectorImpl<Type> &types) {
  llvm::append_range(types,
                     cast<TupleType>(adaptor.getInput().getType()).getTypes());
  return success();
}

bool ZipOp::isCompatibleReturnTypes(TypeRange lhs, TypeRange rhs) {
  return areCompatibleTypes(lhs, rhs);
}
