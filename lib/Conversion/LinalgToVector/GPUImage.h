//===- GPUImage.h - A box of an operand, in shared memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUIMAGE_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUIMAGE_H

#include "GPUBlock.h"

namespace mlir::elemops {

/// One block's box. What counts within it or within shared memory is `i32`.
struct BoxPlace {
  SmallVector<Expr> corner;
  /// The box's extents, less what reaches past the nest.
  SmallVector<Expr> sizes;
  Expr thread;
  Value pool;
};

/// Moves a stream's share of a box between its array and shared memory, in
/// aligned *chunks* of the vector width.
class GPUImage {
public:
  /// Builds the host's share of the arithmetic. `numbers` are `i64`.
  GPUImage(const Indexing &indexing, const Stream &stream,
           const Box<Expr>::Image &numbers);

  /// The pool, from the lowest element of the first run on.
  Value view(const BoxPlace &place) const;
  /// Starts copying an input.
  void fetch(const BoxPlace &place) const;
  /// Copies an output, and nothing around its elements.
  void flush(const BoxPlace &place) const;

  const Stream &stream;
  /// Of a box's first point, in `view`.
  Expr origin;
  SmallVector<Expr> pitches;

private:
  /// The offsets of a run's lowest element.
  struct Run {
    Expr global, shared;
  };
  Run findFirstRun(const BoxPlace &place) const;
  Run findRun(Run first, ArrayRef<Expr> counters) const;
  /// Where a chunk starts within its run. The first may start before it.
  Expr findInRun(Run run, Expr chunk) const {
    return chunk * chunkSize - (run.shared & (chunkSize - 1));
  }
  Run advance(Run run, Expr distance) const;
  void fetchChunk(Run chunk, Value shared) const;

  const Indexing &indexing;
  int64_t chunkSize;
  Expr start, runLength, runAxis, runCount, chunkCount;
  SmallVector<Expr> loopAxes, loopStrides, loopPitches;
  /// These give the counters of the loops. The second adds a chunk of the run.
  Delinearizer splitRun, splitChunk;
};

/// Waits for all that the block's threads have fetched.
void awaitImages(ImplicitLocOpBuilder &builder);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUIMAGE_H
