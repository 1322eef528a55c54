//===- Outline.h - What outlining shares between targets ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_TRANSFORMS_OUTLINE_H
#define ELEMOPS_DIALECT_KERNEL_TRANSFORMS_OUTLINE_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::elemops::kernel {

/// The outermost loops of the vectorised kernels for one kind of target.
SmallVector<scf::ForallOp> findGrids(ModuleOp module, bool forGPU);

/// A kernel's loop, and what it takes from the host.
class Outliner {
public:
  explicit Outliner(scf::ForallOp grid);

  /// Derived from the enclosing function's, and valid in any assembler.
  std::string getName() const;
  ArrayRef<Value> getCaptures() const { return captures; }

  /// Maps the captures to `arguments`, and constants to copies of them.
  IRMapping bind(OpBuilder &builder, ValueRange arguments) const;

private:
  scf::ForallOp grid;
  SmallVector<Value> captures, constants;
};

} // namespace mlir::elemops::kernel

#endif // ELEMOPS_DIALECT_KERNEL_TRANSFORMS_OUTLINE_H
