//===- Kernel.h - A kernel and its compiled variants ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_KERNEL_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_KERNEL_H

#include "Compiler/Compiler.h"
#include "Compiler/HostCode.h"
#include "Devices/Backend.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <deque>
#include <unordered_map>

namespace elemops {

/// A kernel, compiled for one plan and loaded on one device.
struct Variant {
  const Backend *backend;
  layout::Plan plan;
  HostCode launcher;
  /// The part of the launcher that depends on addresses and immediates.
  HostCode relauncher;
  std::unique_ptr<Executable> executable;
};

/// A `linalg.generic` in kernel form. What a call needs to know about it is
/// copied out, so that a warm call does not touch the IR.
class Kernel {
public:
  Kernel(Compiler &compiler, mlir::linalg::GenericOp op);

  /// Adds to `module` a kernel that copies elements of `elementBytes`.
  static mlir::linalg::GenericOp createCopy(mlir::ModuleOp module,
                                            int64_t elementBytes);

  /// Finds the variant in memory, else on disk, else compiles it. `movable`
  /// lists the arguments of its launcher that are addresses or immediates.
  Expected<std::shared_ptr<const Variant>>
  getVariant(Backend &backend, const layout::Plan &plan,
             ArrayRef<HostCode::Change> movable);
  /// The variant's PTX or assembly.
  Expected<std::string> emit(Backend &backend, const layout::Plan &plan);

  unsigned rank;
  unsigned numInputs;
  /// The element size of each input, then of each output.
  SmallVector<int64_t, 4> operandBytes;
  SmallVector<unsigned> indexedAxes;
  /// The element size of each captured buffer, or 0 for a scalar.
  SmallVector<int64_t, 4> captureBytes;
  int64_t bodySize;

private:
  std::shared_ptr<const Variant> lookUp(size_t hash, const Backend &backend,
                                        const layout::Plan &plan) const;
  void remember(size_t hash, std::shared_ptr<const Variant> variant);
  /// The encoded launcher, followed by the backend's image.
  Expected<std::string> compile(Backend &backend, const layout::Plan &plan);

  Compiler &compiler;
  mlir::linalg::GenericOp op;
  /// Under `lockTables`: the variants by hash, and their hashes by age.
  std::unordered_multimap<size_t, std::shared_ptr<const Variant>> variants;
  std::deque<size_t> history;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_KERNEL_H
