//===- TileOrder.h - The order in which tiles are taken -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_TILEORDER_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_TILEORDER_H

#include "Indexing.h"

namespace mlir::elemops {

/// Neighbouring tiles share cache lines, which should still be cached when the
/// second needs them. So tiles are numbered down a matrix that is short and
/// wide, and across any other.
class TileOrder {
public:
  /// `counts` are `i64`: of matrices along each outer axis, then of tiles down
  /// a matrix and across it.
  TileOrder(ArrayRef<Expr> counts, Type indexType);

  /// A tile's position along each of those.
  SmallVector<Expr> operator()(Expr number) const;

private:
  Expr goesDown;
  Delinearizer split;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_TILEORDER_H
