//===- CPUBypass.h - Writes large outputs past the caches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An ordinary store first reads its cache line from memory, and a non-temporal
// one does not. Which one a task takes is decided at run time, so that one
// kernel serves all sizes.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUBYPASS_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUBYPASS_H

#include "SlotEmitter.h"

namespace mlir::elemops {

/// Serves one run of slots, within a task.
class CacheBypass {
public:
  /// Whether a kernel has outputs that could bypass the caches.
  static bool suits(const Indexing &indexing);

  /// For the columns [begin, end) of `row`. Neighbouring runs still meet once
  /// each has moved to its `getBegin` and `getEnd`.
  CacheBypass(const Indexing &indexing, ArrayRef<Expr> row, Expr begin,
              Expr end);

  /// At a cache line of the first output. A row's first run leaves the points
  /// before it as edges.
  Expr getBegin() const { return alignedBegin; }
  Expr getEnd() const { return alignedEnd; }

  /// Stores the outputs that may bypass the caches, and takes them out of
  /// `values`. The slots must follow one another from `getBegin`, except that
  /// the last may overlap the one before.
  void store(const Slot &slot, SlotValues &values) const;

  /// Ends a task, since other threads see such stores in no fixed order.
  static void fence(const Indexing &indexing);

private:
  const Indexing &indexing;
  Expr alignedBegin, alignedEnd;
  /// Each output's stream, and the column up to which it bypasses the caches.
  SmallVector<std::pair<unsigned, Expr>> outputs;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUBYPASS_H
