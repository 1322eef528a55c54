//===- Snapshot.cpp - Copies of buffers that may be overwritten -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Snapshot.h"

#include "KernelBuilder.h"

#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

namespace mlir::elemops {

Value getRoot(Value memref) {
  while (isa_and_present<memref::AssumeAlignmentOp, memref::CastOp,
                         memref::CollapseShapeOp, memref::ExpandShapeOp,
                         memref::ReinterpretCastOp, memref::SubViewOp,
                         memref::TransposeOp>(memref.getDefiningOp()))
    memref = memref.getDefiningOp()->getOperand(0);
  return memref;
}

/// MLIR can allocate and free only in the default memory space.
static Value castToSpace(FoldingBuilder &b, Value memref, Attribute space) {
  MemRefType type = MemRefType::Builder(cast<MemRefType>(memref.getType()))
                        .setMemorySpace(space);
  if (type == memref.getType())
    return memref;
  return memref::MemorySpaceCastOp::create(b, type, memref);
}

/// Returns a copy of `buffer` with the same type and strides.
static Value copySpan(FoldingBuilder &b, ShapeValues &shapes, Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  StridedView view = shapes.getView(buffer);
  auto [begin, end] = view.createSpan(b);
  Expr shift = begin;
  // An offset that the type states has to stay, and an allocation has no room
  // before its base pointer.
  if (ShapedType::isStatic(type.getStridesAndOffset().second)) {
    b.require(begin.signedGe(0),
              "an input that overlaps an output has a static offset, and "
              "elements before its base pointer");
    shift = b.index(0);
    begin = begin.signedMax(0);
  }
  Value storage = memref::AllocOp::create(
      b, MemRefType::get(ShapedType::kDynamic, type.getElementType()),
      Value(end - shift), b.getI64IntegerAttr(kBufferAlignment));
  storage = castToSpace(b, storage, type.getMemorySpace());

  StridedView span{
      view.base, Value(begin), {Value(end - begin)}, {b.getIndexAttr(1)}};
  Value source = span.create(b);
  span.base = view.base = storage;
  span.offset = Value(begin - shift);
  view.offset = Value(b(view.offset) - shift);
  // A kernel, since `memref.copy` needs a library and the host's memory.
  linalg::makeMemRefCopyOp(b, b.getLoc(), source, span.create(b));
  return b.createOrFold<memref::CastOp>(type, view.create(b));
}

Value snapshotIf(FoldingBuilder &b, ShapeValues &shapes, Expr condition,
                 Value buffer, ArrayRef<Operation *> ends) {
  Value snapshot;
  if (matchPattern(Value(condition), m_One())) {
    snapshot = copySpan(b, shapes, buffer);
  } else {
    auto choice = scf::IfOp::create(b, buffer.getType(), Value(condition),
                                    /*withElseRegion=*/true);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(choice.thenBlock());
    scf::YieldOp::create(b, copySpan(b, shapes, buffer));
    b.setInsertionPointToStart(choice.elseBlock());
    scf::YieldOp::create(b, buffer);
    snapshot = choice.getResult(0);
  }

  OpBuilder::InsertionGuard guard(b);
  for (Operation *end : ends) {
    b.setInsertionPoint(end);
    buildIf(condition, [&] {
      memref::DeallocOp::create(b, castToSpace(b, getRoot(snapshot), {}));
    });
  }
  return snapshot;
}

} // namespace mlir::elemops
