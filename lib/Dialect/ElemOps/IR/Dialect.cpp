//===- Dialect.cpp - The ElemOps dialect ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "Syntax.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::elemops;

#include "ElemOps/Dialect/ElemOps/IR/ElemOpsDialect.cpp.inc"
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsEnums.cpp.inc"
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsInterfaces.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsAttributes.cpp.inc"

#define GET_OP_CLASSES
#include "ElemOps/Dialect/ElemOps/IR/ElemOps.cpp.inc"

namespace {
struct ElemOpsInliner : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void ElemOpsDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "ElemOps/Dialect/ElemOps/IR/ElemOps.cpp.inc"
      >();
  addAttributes<
#define GET_ATTRDEF_LIST
#include "ElemOps/Dialect/ElemOps/IR/ElemOpsAttributes.cpp.inc"
      >();
  addInterfaces<ElemOpsInliner>();
}

Operation *ElemOpsDialect::materializeConstant(OpBuilder &builder,
                                               Attribute value, Type type,
                                               Location loc) {
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense || dense.getType() != type || !dense.getType().hasStaticShape())
    return nullptr;
  return ConstantOp::create(builder, loc, dense);
}
