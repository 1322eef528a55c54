//===- Window.h - Wide accesses to a run of memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_WINDOW_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_WINDOW_H

#include "Indexing.h"

namespace mlir::elemops {

Value toSubscript(Expr offset);
/// Loads `count` elements as a vector, or one as a scalar. `alignment` is in
/// bytes, and 0 for the element's own.
Expr loadRun(Value buffer, Expr offset, int64_t count, int64_t alignment = 0);
/// `offset + displacement`, added after widening so that the displacement can
/// become part of an instruction.
Expr displace(Expr offset, int64_t displacement);
void storeRun(Expr value, Value buffer, Expr offset, int64_t alignment = 0);
/// These take one access for each lane.
Expr gather(Value buffer, Expr offsets);
void scatter(Expr values, Value buffer, Expr offsets);

/// The run of memory that holds `lanes` points of a group of interleaved
/// streams. Any gap at its end lies towards the lanes that follow.
class Window {
public:
  /// `firstOffset` is that of the leader's first lane.
  Window(const Indexing &indexing, unsigned leader, int64_t lanes,
         Expr firstOffset);

  int64_t size() const { return lanes * std::abs(stream.access.step); }
  /// The elements in one access.
  int64_t chunkSize() const;
  Expr start() const { return offset; }

  /// Whether all that `load` reads lies within the group's span.
  Expr isInBounds() const;
  /// Reads the chunks that cover the window, and does nothing with them.
  SmallVector<Expr> load() const;
  /// What `load` returns where it may not run.
  SmallVector<Expr> zeros() const;
  /// The window's elements, in the order of their addresses.
  Expr assemble(ArrayRef<Expr> chunks) const;

  /// Fills in `values`, indexed by stream, for the group's streams.
  void deinterleave(Expr elements, MutableArrayRef<Expr> values) const;
  Expr interleave(ArrayRef<Expr> values) const;
  void store(Expr elements) const;

private:
  int64_t chunkCount() const {
    return size() / chunkSize() + stream.access.shifted;
  }
  /// Where in the window a lane of a field lies.
  int64_t position(int64_t lane, int64_t field) const;

  const Plan &plan;
  ArrayRef<Stream> streams;
  const Stream &stream;
  unsigned leader;
  int64_t lanes;
  Expr offset;
  /// How many elements of the first chunk precede the window.
  Expr shift;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_WINDOW_H
