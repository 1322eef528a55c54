//===- SlotEmitter.cpp - Loads, computes and stores one slot --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SlotEmitter.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::elemops;

SlotEmitter::SlotEmitter(const Indexing &indexing, linalg::GenericOp kernel)
    : indexing(indexing), body(*kernel.getBody()),
      uniforms(indexing.streams.size()) {
  for (auto [stream, value] : llvm::zip(indexing.streams, uniforms)) {
    if (stream.access.kind == Access::Immediate)
      value = {indexing.builder, stream.buffer};
    else if (stream.access.kind == Access::Uniform)
      value = loadRun(stream.buffer, stream.origin, 1);
  }
}

SlotValues SlotEmitter::load(const Slot &slot) const {
  SlotValues values = uniforms;
  for (auto [id, stream] : llvm::enumerate(indexing.streams)) {
    if (stream.isOutput || values[id])
      continue;
    Access::Kind kind = stream.access.kind;
    if (kind == Access::Splat) {
      values[id] = indexing.byRow(slot, [&](ArrayRef<Expr> point) {
        return loadRun(stream.buffer, stream.offsetAt(point), 1);
      });
    } else if (kind == Access::Strided || slot.isEdge) {
      values[id] = gather(stream.buffer, indexing.offsets(stream, slot));
    } else if (kind == Access::Window && stream.access.ownsWindow()) {
      Window run = window(id, slot);
      run.deinterleave(run.assemble(run.load()), values);
    }
  }
  return values;
}

/// Builds `op` on the values in `mapping`, some of which may be vectors. It
/// stays scalar if none is, and goes lane by lane if it has no vector form.
static void vectorize(ImplicitLocOpBuilder &builder, Operation &op,
                      IRMapping &mapping) {
  int64_t lanes = 1;
  SmallVector<Expr> operands;
  for (Value operand : op.getOperands()) {
    operands.emplace_back(builder, mapping.lookupOrDefault(operand));
    lanes = std::max(lanes, operands.back().lanes());
  }
  auto cloneOn = [&](function_ref<Value(Expr)> getOperand) {
    auto values = llvm::map_to_vector(operands, getOperand);
    Operation *clone = builder.cloneWithoutRegions(op);
    clone->setOperands(values);
    return clone;
  };

  if (lanes == 1 || op.hasTrait<OpTrait::Vectorizable>()) {
    Operation *clone = cloneOn([&](Expr value) { return value.splat(lanes); });
    if (lanes > 1)
      for (Value result : clone->getResults())
        result.setType(VectorType::get(lanes, result.getType()));
    mapping.map(op.getResults(), clone->getResults());
    return;
  }
  auto clones = llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
    return cloneOn([&](Expr value) { return value.lane(lane); });
  });
  for (OpResult result : op.getResults()) {
    auto parts = llvm::map_to_vector(clones, [&](Operation *clone) {
      return Expr(builder, clone->getResult(result.getResultNumber()));
    });
    mapping.map(Value(result), Value(Expr::concat(parts)));
  }
}

void SlotEmitter::compute(const Slot &slot, SlotValues &values) const {
  ImplicitLocOpBuilder &builder = indexing.builder;
  const Plan &plan = indexing.plan;
  size_t inputCount =
      body.getNumArguments() - body.getTerminator()->getNumOperands();

  for (int64_t field = 0; field < plan.fields; ++field) {
    auto streamOf = [&](size_t operand) {
      return operand * plan.fields + field;
    };
    IRMapping mapping;
    for (BlockArgument input : body.getArguments().take_front(inputCount)) {
      Expr value = values[streamOf(input.getArgNumber())];
      mapping.map(Value(input),
                  Value(input.getType().isInteger(1)
                            ? value.ne(0)
                            : value.reinterpret(input.getType())));
    }

    for (Operation &op : body.without_terminator()) {
      auto index = dyn_cast<linalg::IndexOp>(op);
      if (!index) {
        vectorize(builder, op, mapping);
        continue;
      }
      Expr coordinate = index.getDim() > plan.laneAxis()
                            ? indexing.index(field)
                            : indexing.coordinate(slot, index.getDim());
      mapping.map(index.getResult(), Value(coordinate.resize(index.getType())));
    }

    for (OpOperand &yielded : body.getTerminator()->getOpOperands()) {
      Expr value(builder, mapping.lookupOrDefault(yielded.get()));
      if (value.elementType().isInteger(1))
        value = value.resize(8);
      size_t id = streamOf(inputCount + yielded.getOperandNumber());
      values[id] =
          value.reinterpret(indexing.streams[id].elementType).splat(slot.lanes);
    }
  }
}

void SlotEmitter::store(const Slot &slot, const SlotValues &values) const {
  for (auto [id, stream] : llvm::enumerate(indexing.streams)) {
    if (!stream.isOutput || !values[id] ||
        (stream.access.exchanged && !slot.isEdge))
      continue;
    if (stream.access.kind == Access::Strided || slot.isEdge) {
      scatter(values[id], stream.buffer, indexing.offsets(stream, slot));
    } else if (stream.access.ownsWindow()) {
      Window run = window(id, slot);
      run.store(run.interleave(values));
    }
  }
}

void SlotEmitter::emitEdge(ArrayRef<Expr> row, Expr column) const {
  Slot slot = Slot::edge(row, column);
  SlotValues values = load(slot);
  compute(slot, values);
  store(slot, values);
}
