//===- ElemOps.h - The ElemOps dialect ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_ELEMOPS_H
#define ELEMOPS_DIALECT_ELEMOPS_IR_ELEMOPS_H

#include "ElemOps/Dialect/ElemOps/IR/Shapes.h"
#include "ElemOps/Dialect/ElemOps/IR/Types.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::elemops {
namespace detail {
LogicalResult verifyMatchingElementTypes(Operation *op, TypeRange types);
LogicalResult verifyResultShapes(Operation *op);
bool mayFailShapeCheck(Operation *op);
LogicalResult inferResultTypes(std::optional<Location> location,
                               llvm::Expected<Shape> shape, Type elementType,
                               SmallVectorImpl<Type> &types,
                               unsigned count = 1);
LogicalResult reifyResultShapes(Operation *op, OpBuilder &builder,
                                ReifiedRankedShapedTypeDims &shapes);
void inferResultRanges(Operation *op, ArrayRef<ConstantIntRanges> operands,
                       SetIntRangeFn setResultRange);
LogicalResult foldConstants(Operation *op, ArrayRef<Attribute> operands,
                            SmallVectorImpl<OpFoldResult> &results);
} // namespace detail

/// The shaped operands and results have one element type.
template <typename ConcreteType>
class MatchingElementTypes
    : public OpTrait::TraitBase<ConcreteType, MatchingElementTypes> {
public:
  static LogicalResult verifyTrait(Operation *op) {
    SmallVector<Type> types(op->getOperandTypes());
    llvm::append_range(types, op->getResultTypes());
    return detail::verifyMatchingElementTypes(op, types);
  }
};

/// Builds `Subscript::getFirst` and `getCount` as `arith` ops on `index`.
OpFoldResult reifyFirst(OpBuilder &builder, Location loc,
                        const Subscript &subscript, OpFoldResult extent);
OpFoldResult reifyCount(OpBuilder &builder, Location loc,
                        const Subscript &subscript, OpFoldResult extent);

/// Returns `value` as `type`, which `areCompatibleTypes` accepts for it, by way
/// of the casts that it takes, if any.
Value castToCompatibleType(OpBuilder &builder, Location loc, Value value,
                           Type type);

/// Whether `op` is the cast that `castToCompatibleType` builds for a memref.
bool isMemRefSignCast(Operation *op);

} // namespace mlir::elemops

#include "ElemOps/Dialect/ElemOps/IR/ElemOpsDialect.h.inc"
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsEnums.h.inc"
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsInterfaces.h.inc"

#define GET_ATTRDEF_CLASSES
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsAttributes.h.inc"

#define GET_OP_CLASSES
#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h.inc"

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_ELEMOPS_H
