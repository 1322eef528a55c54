//===- TileOrder.cpp - The order in which tiles are taken -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TileOrder.h"

using namespace mlir;
using namespace mlir::elemops;

/// Down a taller matrix, the writes would scatter over too many pages.
constexpr int64_t kMaxTilesDown = 32;

static SmallVector<Expr> swapLastTwoIf(Expr condition,
                                       SmallVector<Expr> values) {
  Expr second = values.pop_back_val(), first = values.pop_back_val();
  values.append(
      {condition.select(second, first), condition.select(first, second)});
  return values;
}

TileOrder::TileOrder(ArrayRef<Expr> counts, Type indexType)
    : goesDown(counts.drop_back().back().lt(counts.back().min(kMaxTilesDown))),
      split(swapLastTwoIf(goesDown, llvm::to_vector(counts)), indexType) {}

SmallVector<Expr> TileOrder::operator()(Expr number) const {
  return swapLastTwoIf(goesDown, split(number));
}
