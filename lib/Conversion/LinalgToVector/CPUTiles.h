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

/// The most columns at the end of a row, and rows at the end of a matrix, that
/// would fill no vector. They go to the task before them.
int64_t maxSpareColumns(const Plan &plan);
int64_t maxSpareRows(const Indexing &indexing);

/// A rectangle of the matrix at `outer`.
struct CPUTile {
  SmallVector<Expr> outer;
  Expr firstRow, endRow, firstColumn, endColumn;
};

/// Holds a tile of each staged input, transposed so that its slots are
/// contiguous.
class CPUStaging {
public:
  /// Allocates the buffers and fills them.
  CPUStaging(const Indexing &indexing, const CPUTile &tile);

  void read(Expr row, const Slot &slot, SlotValues &values) const;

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
