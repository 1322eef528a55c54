//===- GPUBlock.h - The work of one block of threads ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUBLOCK_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUBLOCK_H

#include "SlotEmitter.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::elemops {

using ::elemops::layout::kThreadsPerBlock;

/// Where the slots of a row lie. Every row has equally many, wherever they
/// start, so that one division finds a slot's row.
class RowSplit {
public:
  explicit RowSplit(const Indexing &indexing);

  /// The column of the row's first slot.
  Expr start(ArrayRef<Expr> row) const;

  /// `i64` host values.
  Expr slotCount, edgeCount;
  /// No row's slots start before this column.
  Expr earliestStart;

private:
  Expr peel(Expr offset, int64_t alignment) const;

  const Indexing &indexing;
  const Stream &anchor;
};

/// A slot that is safe to load. It may be stored only if it `isValid`.
struct Placement {
  Slot slot;
  Expr isValid;
  /// In a tile, the number of the slot's row within its matrix.
  Expr rowNumber;
};

class GPUStaging;

/// What one thread of a block does. A block's slots are its *items*, of which
/// each thread takes `plan.unroll`.
class GPUBlock {
public:
  using Locate = function_ref<Placement(Expr item)>;

  /// Built at the start of the loop over threads.
  GPUBlock(const Indexing &indexing, linalg::GenericOp kernel, Expr thread);

  /// Loads all of the thread's items, then computes and stores them.
  void emitItems(Locate locate, const GPUStaging *staging = nullptr) const;

  Value allocateShared(Type element, int64_t count) const;
  Expr item(int64_t round) const { return thread + round * kThreadsPerBlock; }

  const Indexing &indexing;
  const SlotEmitter slots;
  const Expr thread;

private:
  Slot afterLoads(Slot slot, const SlotValues &values) const;

  Operation *threadLoop;
};

/// The blocks that compute a nest's slots.
struct Interior {
  /// An `i64` host value.
  Expr blockCount;
  std::function<void(const GPUBlock &, Expr id)> emitBlock;
};

/// Builds a loop over blocks, around one over threads.
scf::ForallOp
buildGrid(const Indexing &indexing, linalg::GenericOp kernel, Expr blockCount,
          function_ref<void(const GPUBlock &, Expr id)> emitBlock);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUBLOCK_H
