//===- Indexing.h - From slots to memory offsets --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_INDEXING_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_INDEXING_H

#include "ElemOps/Layout/Plan.h"
#include "ElemOps/Support/Expr.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::elemops {

using ::elemops::layout::Access;
using ::elemops::layout::Box;
using ::elemops::layout::Plan;

/// Splits a linear index into coordinates by multiplying with reciprocals,
/// which the constructor computes on the host.
class Delinearizer {
public:
  Delinearizer() = default;
  /// `sizes` are `i64`, outermost first.
  Delinearizer(ArrayRef<Expr> sizes, Type indexType);

  SmallVector<Expr> operator()(Expr linear) const;

private:
  struct Divisor {
    Expr value, reciprocal, shift;
  };
  /// For every size but the outermost.
  SmallVector<Divisor, 4> divisors;
  size_t rank = 0;
};

/// `lanes` neighbouring points of a row. A row may span several axes.
struct Slot {
  SmallVector<Expr> row;
  Expr column;
  int64_t lanes;
  /// A single point, for which no window is known to be aligned or in bounds.
  bool isEdge = false;

  static Slot edge(ArrayRef<Expr> row, Expr column) {
    return {llvm::to_vector(row), column, 1, true};
  }
};

/// An operand, or one field of it. Offsets count elements from the start of
/// `buffer`, so none is negative.
struct Stream {
  Access access;
  bool isOutput;
  /// A flat memref that starts at the operand's lowest address, with Booleans
  /// as bytes and a CPU's `bf16`s as integers; or an immediate's value.
  Value buffer;
  Type elementType;
  int64_t elementBytes;
  /// The low bits of the buffer's address, in elements.
  Expr phase;
  Expr origin;
  /// For the axes up to the lane axis.
  SmallVector<Expr> strides;
  /// The offsets in [begin, end) belong to the stream or to its group.
  Expr begin, end;

  /// Coordinates that are left out count as zero.
  Expr offsetAt(ArrayRef<Expr> point) const {
    return origin.plusDot(point, strides);
  }
};

/// The index arithmetic of a planned kernel. The constructor builds the host's
/// share of it, and the other members the kernel's.
class Indexing {
public:
  Indexing(ImplicitLocOpBuilder &builder, linalg::GenericOp kernel,
           const Plan &plan, ArrayRef<Expr> sizes);

  Expr index(int64_t value) const {
    return Expr::constant(builder, indexType, value);
  }
  Expr toIndex(Expr value) const { return value.resize(indexType); }

  /// The coordinates up to the lane axis.
  SmallVector<Expr> pointAt(ArrayRef<Expr> row, Expr column) const;
  /// The coordinates of a row, from its number in the matrix at `outer`.
  SmallVector<Expr> rowAt(ArrayRef<Expr> outer, Expr number) const;
  /// Gives each lane what `compute` makes of its run along the lane axis, as a
  /// slot may cross several. `compute` gets the point where the first lane
  /// would be if all were in that run, which may be before the run's start.
  Expr byRow(const Slot &slot,
             function_ref<Expr(ArrayRef<Expr> point)> compute) const;
  /// Of each lane, along an axis up to the lane axis.
  Expr coordinate(const Slot &slot, unsigned axis) const;
  /// The offset of each lane.
  Expr offsets(const Stream &stream, const Slot &slot) const;
  /// The offset of the first lane, for a window or a row along one axis.
  Expr firstOffset(const Stream &stream, const Slot &slot) const;
  /// The offset of a staged stream's element in the matrix at `outer`.
  Expr stagedOffset(const Stream &stream, ArrayRef<Expr> outer, Expr row,
                    Expr column) const;

  ImplicitLocOpBuilder &builder;
  const Plan &plan;
  Type indexType;
  SmallVector<Stream> streams;

  /// `i64` host values.
  SmallVector<Expr> rowSizes, flatSizes;
  Expr rowCount, rowLength;
  /// `rowSizes`, with the axes that a tile's rows span merged into the last.
  SmallVector<Expr> matrixSizes;

private:
  void addStreams(Value operand, bool isOutput, ArrayRef<Expr> sizes);
  Expr laneNumbers(const Slot &slot) const;

  Delinearizer splitFlatColumn, splitTileRow;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_INDEXING_H
