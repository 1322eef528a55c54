//===- Footprint.cpp - Overlap tests at run time --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprint.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::elemops {

Footprint::Footprint(FoldingBuilder &b, const StridedView &view, Expr pointer)
    : pointer(pointer), bytes(getElementBytes(view.base.getType())),
      lowest(getAddress(view.createSpan(b).first)), isEmpty(b.boolean(false)),
      repeats(isEmpty) {
  for (auto [size, stride] : llvm::zip_equal(view.sizes, view.strides)) {
    Expr step = b(stride).signedMax(-b(stride)) * bytes;
    axes.push_back({step.max(1), step * (b(size) - 1)});
    isEmpty = isEmpty | b(size).eq(0);
    repeats = repeats | (step.eq(0) & b(size).ne(1));
  }
}

Expr Footprint::getWidth() const {
  Expr width = pointer.literal(bytes);
  for (const Axis &axis : axes)
    width = width + axis.reach;
  return width;
}

/// Each axis has to step over all that the axes with smaller steps cover.
Expr Footprint::hasNestedAxes() const {
  Expr distinct = ~repeats;
  for (auto [i, axis] : llvm::enumerate(axes)) {
    Expr covered = pointer.literal(bytes);
    for (auto [j, other] : llvm::enumerate(axes)) {
      if (i == j)
        continue;
      Expr isInner = axis.step.ge(other.step);
      covered = covered + isInner.select(other.reach, pointer.literal(0));
    }
    distinct = distinct & (axis.step.ge(covered) | axis.reach.eq(0));
  }
  return distinct | isEmpty;
}

Expr Footprint::spanMeets(const Footprint &other) const {
  return ~isEmpty & ~other.isEmpty &
         lowest.signedLt(other.lowest + other.getWidth()) &
         other.lowest.signedLt(lowest + getWidth());
}

Footprint Footprint::modulo(Expr period) const {
  Footprint result = *this;
  for (Axis &axis : result.axes)
    axis.reach = axis.step.apply<arith::RemUIOp>(period).eq(0).select(
        period.literal(0), axis.reach);
  return result;
}

/// How far `to` lies after `from`, modulo `period`.
static Expr getPhase(Expr from, Expr to, Expr period) {
  Expr phase = (to - from).apply<arith::RemSIOp>(period);
  return phase.signedLt(0).select(phase + period, phase);
}

/// Whether the two take turns within each `period`.
Expr Footprint::alternatesWith(const Footprint &other, Expr period) const {
  Expr phase = getPhase(lowest, other.lowest, period);
  return phase.ge(modulo(period).getWidth()) &
         period.ge(phase + other.modulo(period).getWidth());
}

/// Tries each step as the period: the left and right halves of a matrix take
/// turns within a row. If both keep within the period without taking turns, as
/// odd and even columns do, they may still do so within the smallest step.
Expr Footprint::interleavesWith(const Footprint &other) const {
  Expr smallest = pointer.literal(std::numeric_limits<int64_t>::max());
  for (const Axis &axis : axes)
    smallest = axis.reach.eq(0).select(smallest, smallest.min(axis.step));

  Expr disjoint = isEmpty;
  for (const Axis &axis : axes) {
    Expr period = axis.step;
    Footprint first = modulo(period);
    Footprint second = other.modulo(period);
    Expr phase = getPhase(lowest, other.lowest, period);
    second.lowest = lowest + phase;
    Expr fit =
        period.ge(first.getWidth()) & period.ge(phase + second.getWidth());
    Expr apart = phase.ge(first.getWidth());
    if (axes.size() > 1)
      apart = apart | first.alternatesWith(second, smallest);
    disjoint = disjoint | (fit & apart);
  }
  return disjoint;
}

Expr Footprint::isPlainlyDisjointFrom(const Footprint &other) const {
  Expr disjoint = ~spanMeets(other);
  disjoint = disjoint | interleavesWith(other);
  return disjoint | other.interleavesWith(*this);
}

void Footprint::forEachByte(FoldingBuilder &b,
                            function_ref<void(Expr)> visit) const {
  OpBuilder::InsertionGuard guard(b);
  Expr address = lowest;
  auto loopOver = [&](Axis axis) {
    Value first = b.index(0), end = axis.reach + 1;
    auto loop = scf::ForOp::create(b, first, end, Value(axis.step));
    b.setInsertionPointToStart(loop.getBody());
    address = address + b(loop.getInductionVar());
  };
  llvm::for_each(axes, loopOver);
  loopOver({b.index(1), b.index(bytes - 1)});
  visit(address);
}

/// Ticks off each byte in a table. Only the entries for those bytes are ever
/// touched, so a sparse array costs no more than a dense one.
void Footprint::requireNoSharedByte(FoldingBuilder &b,
                                    ArrayRef<Footprint> footprints,
                                    StringRef message) {
  Expr begin = footprints.front().lowest, end = begin;
  for (const Footprint &footprint : footprints) {
    begin = begin.signedMin(footprint.lowest);
    end = end.signedMax(footprint.lowest + footprint.getWidth());
  }
  Value isFree = memref::AllocOp::create(
      b, MemRefType::get(ShapedType::kDynamic, b.getI1Type()),
      Value(end - begin));
  for (bool isTicking : {false, true}) {
    for (const Footprint &footprint : footprints) {
      footprint.forEachByte(b, [&](Expr address) {
        Value entry = address - begin;
        if (isTicking)
          b.require(memref::LoadOp::create(b, isFree, entry), message);
        memref::StoreOp::create(b, Value(b.boolean(!isTicking)), isFree, entry);
      });
    }
  }
  memref::DeallocOp::create(b, isFree);
}

void Footprint::requireDistinctElements(FoldingBuilder &b) const {
  StringRef message = "an output overlaps itself";
  b.require(~repeats | isEmpty, message);
  if (axes.size() > 1)
    buildIf(~hasNestedAxes(), [&] { requireNoSharedByte(b, *this, message); });
}

void Footprint::requireDisjointFrom(FoldingBuilder &b,
                                    const Footprint &other) const {
  buildIf(~isPlainlyDisjointFrom(other), [&] {
    requireNoSharedByte(b, {*this, other}, "two outputs overlap");
  });
}

} // namespace mlir::elemops
