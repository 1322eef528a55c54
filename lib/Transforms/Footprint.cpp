//===- Footprint.cpp - Overlap tests at run time --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Footprint.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"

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
Expr Footprint::hasDistinctElements() const {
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

Expr Footprint::isDisjointFrom(const Footprint &other) const {
  Expr disjoint = ~spanMeets(other);
  disjoint = disjoint | interleavesWith(other);
  return disjoint | other.interleavesWith(*this);
}

} // namespace mlir::elemops
