//===- CPUPrefetch.h - Fetches short runs ahead of their use --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUPREFETCH_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUPREFETCH_H

#include "CPUTiles.h"

namespace mlir::elemops {

/// Prefetches one of `plan.tileRows` parts of all that `tile` touches. A tile's
/// runs are too short for the hardware to do so.
void prefetchPart(const Indexing &indexing, const CPUTile &tile, Expr part);

/// Prefetches the runs of the box at `corner`, in the order of their addresses.
/// The last box of an axis reaches past its array, which a prefetch may.
void prefetchBox(const Indexing &indexing, const Box<Expr> &box,
                 ArrayRef<Expr> corner);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUPREFETCH_H
