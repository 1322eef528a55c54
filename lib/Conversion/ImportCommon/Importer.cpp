//===- Importer.cpp - What the importers share ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Conversion/ImportCommon/Importer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::elemops;

Value ImportBuilder::scalar(TypedAttr value) {
  return apply<ConstantOp>(DenseElementsAttr::get(
      RankedTensorType::get({}, value.getType()), Attribute(value)));
}

Value ImportBuilder::scalar(Value like, int64_t value) {
  Type type = getElementTypeOrSelf(like);
  if (isFloat(type))
    return scalar(builder.getFloatAttr(type, static_cast<double>(value)));
  APInt bits(getElementWidth(type), value, /*isSigned=*/true,
             /*implicitTrunc=*/true);
  return scalar(builder.getIntegerAttr(type, bits));
}

Value ImportBuilder::onlyElement(Value tensor) {
  return apply<ReshapeOp>(tensor, ArrayRef<OpFoldResult>());
}

Value ImportBuilder::cast(Value value, Type elementType, bool saturate) {
  if (getElementTypeOrSelf(value) == elementType)
    return value;
  return apply<CastOp>(value, elementType, saturate);
}

Value ImportBuilder::withSign(Value value, bool isSigned) {
  return cast(value,
              getIntegerType(getElementWidth(value.getType()), isSigned));
}

IntegerType ImportBuilder::getIntegerType(unsigned width, bool isSigned) {
  return IntegerType::get(builder.getContext(), width,
                          isSigned ? IntegerType::Signless
                                   : IntegerType::Unsigned);
}

static bool isImportable(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && !tensor.getEncoding() && tensor.getRank() <= kMaxRank &&
         isElementType(tensor.getElementType());
}

/// The source dialect's remaining ops keep the constant that they know, and
/// everyone knows arith's.
static void importConstant(Operation *constant) {
  DenseIntOrFPElementsAttr value;
  Value result = constant->getResult(0);
  if (!matchPattern(result, m_Constant(&value)) ||
      value.getType() != result.getType())
    return;
  auto staysBehind = [&](Operation *user) {
    return isa<arith::ConstantOp>(constant)
               ? !isa_and_present<ElemOpsDialect>(user->getDialect())
               : user->getDialect() == constant->getDialect();
  };
  if (!llvm::all_of(result.getUsers(), staysBehind))
    result.replaceUsesWithIf(
        ImportBuilder(constant).apply<ConstantOp>(value),
        [&](OpOperand &use) { return !staysBehind(use.getOwner()); });
  if (result.use_empty())
    constant->erase();
}

void mlir::elemops::importOps(Operation *root, StringRef dialect,
                              ImportFunction import) {
  SmallVector<Operation *> constants;
  root->walk([&](Operation *op) {
    if (op == root || op->getName().getDialectNamespace() != dialect ||
        !llvm::all_of(op->getOperandTypes(), isImportable) ||
        !llvm::all_of(op->getResultTypes(), isImportable))
      return;
    if (op->hasTrait<OpTrait::ConstantLike>())
      return constants.push_back(op);

    ImportBuilder b(op);
    SmallVector<Value> values = import(b, op);
    if (values.empty())
      return;
    for (auto [result, value] : llvm::zip_equal(op->getResults(), values))
      result.replaceAllUsesWith(castToCompatibleType(b.builder, op->getLoc(),
                                                     value, result.getType()));
    op->erase();
  });
  llvm::for_each(constants, importConstant);
}
