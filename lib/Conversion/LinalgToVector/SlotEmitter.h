//===- SlotEmitter.h - Loads, computes and stores one slot ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_SLOTEMITTER_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_SLOTEMITTER_H

#include "Window.h"

namespace mlir::elemops {

/// One slot's values, by stream, as they are in memory.
using SlotValues = SmallVector<Expr>;

/// The code for a slot, which is the same on both targets.
class SlotEmitter {
public:
  /// Loads the uniform inputs, so it is built inside the kernel, once.
  SlotEmitter(const Indexing &indexing, linalg::GenericOp kernel);

  /// The inputs that are the same for every slot.
  const SlotValues &getUniforms() const { return uniforms; }
  /// Loads the inputs. Staged ones are left to the caller, except for an edge.
  SlotValues load(const Slot &slot) const;
  /// Fills in the outputs.
  void compute(const Slot &slot, SlotValues &values) const;
  /// Stores the outputs that have a value. Exchanged ones are left to the
  /// caller, except for an edge.
  void store(const Slot &slot, const SlotValues &values) const;

  void emitEdge(ArrayRef<Expr> row, Expr column) const;

  Window window(unsigned leader, const Slot &slot) const {
    return {indexing, leader, slot.lanes,
            indexing.firstOffset(indexing.streams[leader], slot)};
  }

private:
  const Indexing &indexing;
  Block &body;
  SlotValues uniforms;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_SLOTEMITTER_H
