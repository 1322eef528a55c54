//===- CPUTiles.h - Transposes through a buffer on the stack --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUTILES_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUTILES_H

#include "SlotEmitter.h"

namespace mlir::elemops {

constexpr int64_t kLineBytes = 64;

/// The most points at the end of `axis` that would fill no vector. They go to
/// the task before them.
int64_t maxRemainder(const Indexing &indexing, unsigned axis);

/// A rectangle of a nest. Its coordinates before the tile axis are `outer`.
struct CPUTile {
  SmallVector<Expr> outer;
  Expr firstRow, endRow, firstColumn, endColumn;

  SmallVector<Expr> row(Expr coordinate) const {
    SmallVector<Expr> result = outer;
    result.push_back(coordinate);
    return result;
  }
};

/// Holds a tile of each staged input, transposed so that its slots are
/// contiguous.
class CPUStaging {
public:
  /// Allocates the buffers and fills them.
  CPUStaging(const Indexing &indexing, const CPUTile &tile);

  void read(const Slot &slot, SlotValues &values) const;

private:
  Expr bufferOffset(unsigned id, Expr row, Expr column) const;
  Expr globalOffset(unsigned id, Expr row, Expr column) const;
  void fill(unsigned leader) const;
  void copyBlock(unsigned leader, Expr row, Expr column, int64_t rows,
                 int64_t columns) const;
  void copyOneByOne(unsigned leader, Expr firstRow) const;

  const Indexing &indexing;
  const CPUTile &tile;
  SmallVector<Value> buffers;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_CPUTILES_H
