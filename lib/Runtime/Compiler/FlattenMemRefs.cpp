//===- FlattenMemRefs.cpp - Memrefs as registers --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Flattener.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace elemops {

Registers Flattener::describeBuffer(Operation *owner,
                                    ArrayRef<OpFoldResult> sizes) {
  unsigned rank = sizes.size();
  Registers fields(Descriptor<Register>::getLength(rank), getConstant(0));
  Descriptor<Register> memref{fields.data(), rank};
  memref.buffer() = getConstant(numArguments + flat.buffers.size());
  flat.buffers.push_back(owner);
  Register stride = getConstant(1);
  for (unsigned axis : llvm::reverse(llvm::seq(rank))) {
    memref.sizes()[axis] = getScalar(sizes[axis]);
    memref.strides()[axis] = stride;
    if (axis > 0)
      stride = emit(Opcode::Mul, 64, stride, memref.sizes()[axis]);
  }
  return fields;
}

void Flattener::checkSubView(memref::SubViewOp op,
                             Descriptor<Register> source) {
  using enum Opcode;
  for (auto [extent, offset, length, step] :
       llvm::zip_equal(source.sizes(), op.getMixedOffsets(), op.getMixedSizes(),
                       op.getMixedStrides())) {
    Register first = getScalar(offset), size = getScalar(length);
    Register steps = emit(Sub, 64, size, getConstant(1));
    Register last = emit(Add, 64, first, emit(Mul, 64, steps, getScalar(step)));
    // Read as unsigned, a negative number is too large as well.
    Register isInside =
        emit(And, 1, emit(LessU, 1, emit(MaxU, 64, first, last), extent),
             emit(LessS, 1, getConstant(0), size));
    emitAssert(emit(Or, 1, isInside, emit(Equal, 1, size, getConstant(0))),
               "memref.subview reaches outside its source");
  }
}

Registers Flattener::describeSubView(memref::SubViewOp op,
                                     Descriptor<Register> source) {
  Registers fields{source.buffer(), source.base(), source.offset()}, strides;
  llvm::SmallBitVector dropped = op.getDroppedDims();
  for (const auto &[axis, stride, first, size, step] :
       llvm::enumerate(source.strides(), op.getMixedOffsets(),
                       op.getMixedSizes(), op.getMixedStrides())) {
    Register &offset = fields[2];
    offset = emit(Opcode::Add, 64, offset,
                  emit(Opcode::Mul, 64, stride, getScalar(first)));
    if (dropped[axis])
      continue;
    fields.push_back(getScalar(size));
    strides.push_back(emit(Opcode::Mul, 64, stride, getScalar(step)));
  }
  fields.append(strides);
  return fields;
}

LogicalResult Flattener::flattenMemRefOp(Operation *op) {
  Registers fields =
      getAll(op->getOperands().take_front(op->getNumOperands() > 0));
  auto getSource = [&] {
    unsigned rank = cast<MemRefType>(op->getOperand(0).getType()).getRank();
    return Descriptor<Register>{fields.data(), rank};
  };
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<memref::CastOp, memref::AssumeAlignmentOp>(
          [&](auto) { return define(op->getResult(0), fields); })
      .Case([&](memref::DimOp op) {
        std::optional<int64_t> axis = op.getConstantIndex();
        if (!axis || *axis < 0 || *axis >= getSource().rank)
          return refuse(op);
        return define(op, getSource().sizes()[*axis]);
      })
      .Case([&](memref::ExtractAlignedPointerAsIndexOp op) {
        return define(op, getSource().base());
      })
      .Case([&](memref::ExtractStridedMetadataOp op) {
        Descriptor<Register> source = getSource();
        for (auto [result, field] : llvm::zip_equal(
                 op->getResults().drop_front(), llvm::drop_begin(fields, 2)))
          registers[result] = {field};
        return define(op.getBaseBuffer(),
                      {source.buffer(), source.base(), getConstant(0)});
      })
      .Case([&](memref::ReinterpretCastOp op) {
        fields.truncate(2);
        for (const auto &list :
             {op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides()})
          for (OpFoldResult value : list)
            fields.push_back(getScalar(value));
        return define(op, fields);
      })
      .Case([&](memref::SubViewOp op) {
        checkSubView(op, getSource());
        return define(op, describeSubView(op, getSource()));
      })
      .Case([&](memref::TransposeOp op) {
        for (MutableArrayRef<Register> list :
             {getSource().sizes(), getSource().strides()})
          llvm::copy(applyPermutationMap<Register>(op.getPermutation(), list),
                     list.begin());
        return define(op, fields);
      })
      .Case([&](memref::AllocOp op) {
        if (!op.getType().getLayout().isIdentity())
          return refuse(op);
        Registers factors{getConstant(getElementBytes(op.getType()))};
        for (OpFoldResult size : op.getMixedSizes())
          factors.push_back(getScalar(size));
        emitEffect(Opcode::Allocate, numArguments + flat.buffers.size(),
                   factors);
        return define(op, describeBuffer(op, op.getMixedSizes()));
      })
      // A call sees from its launches how long a temporary is in use.
      .Case([&](memref::DeallocOp) { return success(); })
      .Case([&](memref::GetGlobalOp op) {
        Operation *global =
            symbols.lookupNearestSymbolFrom(op, op.getNameAttr());
        return define(op, describeBuffer(global, getAsIndexOpFoldResult(
                                                     op.getContext(),
                                                     op.getType().getShape())));
      })
      .Default(refuse);
}

} // namespace elemops
