//===- GPUExchange.h - Coalesces stores through shared memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUEXCHANGE_H
#define ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUEXCHANGE_H

#include "GPUBlock.h"

namespace mlir::elemops {

/// Lays a block's exchanged outputs out in shared memory, item after item, and
/// has the threads store them piece after piece.
class GPUExchange {
public:
  explicit GPUExchange(const GPUBlock &block);

  void deposit(Expr item, const Slot &slot, const SlotValues &values) const;
  /// Waits for all deposits.
  void store(GPUBlock::Locate locate) const;

private:
  struct Output {
    unsigned id;
    Value buffer;
    int64_t elementsPerItem;
  };

  void storePiece(const Output &output, int64_t pieceSize, Expr piece,
                  GPUBlock::Locate locate) const;

  const GPUBlock &block;
  const Indexing &indexing;
  SmallVector<Output> outputs;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_LINALGTOVECTOR_GPUEXCHANGE_H
