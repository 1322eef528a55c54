//===- Types.cpp - Element types and how they compare ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Types.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

bool elemops::isInteger(Type type) {
  auto integer = dyn_cast<IntegerType>(type);
  return integer &&
         llvm::is_contained({8U, 16U, 32U, 64U, 128U}, integer.getWidth());
}

bool elemops::isFloat(Type type) {
  return isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

bool elemops::isElementType(Type type) {
  return type.isSignlessInteger(1) || isInteger(type) || isFloat(type);
}

bool elemops::isSigned(Type type) {
  Type element = getElementTypeOrSelf(type);
  return isInteger(element) && !element.isUnsignedInteger();
}

unsigned elemops::getElementWidth(Type type) {
  return getElementTypeOrSelf(type).getIntOrFloatBitWidth();
}

unsigned elemops::getElementBytes(Type type) {
  return llvm::divideCeil(getElementWidth(type), 8);
}

bool elemops::haveMatchingElementTypes(Type lhs, Type rhs) {
  if (isSigned(lhs) && isSigned(rhs))
    return getElementWidth(lhs) == getElementWidth(rhs);
  return getElementTypeOrSelf(lhs) == getElementTypeOrSelf(rhs);
}

bool elemops::areCompatibleTypes(TypeRange lhs, TypeRange rhs) {
  return llvm::equal(lhs, rhs, [](Type a, Type b) {
    if (a == b)
      return true;
    if (a.getTypeID() != b.getTypeID())
      return false;
    if (auto tuple = dyn_cast<TupleType>(a))
      return areCompatibleTypes(tuple.getTypes(),
                                cast<TupleType>(b).getTypes());
    if (auto memref = dyn_cast<MemRefType>(a))
      return haveMatchingElementTypes(a, b) &&
             memref.clone(getElementTypeOrSelf(b)) == b;
    return isa<RankedTensorType>(a) && haveMatchingElementTypes(a, b) &&
           succeeded(verifyCompatibleShape(a, b));
  });
}
