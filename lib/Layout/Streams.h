//===- Streams.h - Each operand's access, found on its own ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_LAYOUT_STREAMS_H
#define ELEMOPS_LIB_LAYOUT_STREAMS_H

#include "ElemOps/Layout/Planner.h"

namespace elemops::layout {

/// Whether `members` interleaved streams of `operand` leave few enough gaps for
/// a window of that step.
bool fillsWindow(const Operand &operand, int64_t step, int64_t members);

/// Fills in the accesses of a plan whose kind, rank and fields are settled.
class Streams {
public:
  Streams(const Nest &nest, Plan &plan, Trust trust)
      : nest(nest), plan(plan), trust(trust) {}

  /// Chooses each access's kind and step, and groups interleaved streams.
  void classify();

  /// Chooses the peel that suits `plan.lanes`.
  void choosePeel();

  /// Chooses the chunks and margins that suit the lanes, peel and tile.
  void align();

  unsigned size() const { return nest.operands.size() * plan.fields; }
  const Operand &operandOf(unsigned stream) const {
    return nest.operands[plan.fields == 1 ? stream : stream / plan.fields];
  }
  /// The first output's stream, which peeling aligns.
  unsigned anchor() const;
  /// Of the stream's first element, counted in elements.
  int64_t address(unsigned stream) const;

private:
  Access classify(const Operand &operand) const;
  void group();
  bool interleaves(unsigned leader, unsigned stream) const;
  void chooseChunk(unsigned leader);
  bool isAligned(unsigned leader, int64_t elements) const;

  const Nest &nest;
  Plan &plan;
  Trust trust;
};

} // namespace elemops::layout

#endif // ELEMOPS_LIB_LAYOUT_STREAMS_H
