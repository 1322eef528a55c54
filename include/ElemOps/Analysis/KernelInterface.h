//===- KernelInterface.h - What a kernel takes from its host --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_ANALYSIS_KERNELINTERFACE_H
#define ELEMOPS_ANALYSIS_KERNELINTERFACE_H

#include "ElemOps/Layout/Nest.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::elemops {

/// Whether `op` is in kernel form: parallel loops over strided memrefs with
/// identity maps, and a body of scalar ops that does not read its outputs.
/// An input may also be a scalar.
bool isKernel(linalg::GenericOp op);

::elemops::layout::Role roleOf(OpOperand &operand);

/// The size of an element in memory, where a Boolean takes a byte.
int64_t storageBytes(Type element);

/// A kernel's nest lists its inputs, then its outputs, then one index operand
/// for each of `indexedAxes`.
struct KernelInterface {
  explicit KernelInterface(linalg::GenericOp kernel);

  /// The loops whose `linalg.index` the body reads, in ascending order.
  SmallVector<unsigned> indexedAxes;
  /// The host values that the body uses, constants aside: integers of up to 64
  /// bits, indices, and the `memref<?xT>` buffers that it gathers from.
  SmallVector<Value> captures;
  /// For `Nest::bodySize`.
  int64_t bodySize = 0;
};

} // namespace mlir::elemops

#endif // ELEMOPS_ANALYSIS_KERNELINTERFACE_H
