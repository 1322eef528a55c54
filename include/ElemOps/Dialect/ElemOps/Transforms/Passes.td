//===- Passes.td - Passes on ElemOps ops ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_TRANSFORMS_PASSES_TD
#define ELEMOPS_DIALECT_ELEMOPS_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def UnzipPass : Pass<"elemops-unzip", "::mlir::ModuleOp"> {
  let summary = "Replaces tuples by their members";
  let description = [{
    Flattens nested tuples of tensors and memrefs out of function signatures,
    calls, returns, branches and `scf` regions, and removes `zip` and `unzip`.
    A tuple's argument attributes go to each of its members. A tuple that an
    unknown op takes or gives is rebuilt beside that op.
  }];
  let dependentDialects = ["::mlir::elemops::ElemOpsDialect"];
}

def ForwardStoresPass : Pass<"elemops-forward-stores"> {
  let summary = "Leaves each block's loads ahead of its stores";
  let description = [{
    A load of a memref that was stored to becomes the stored value, broadcast as
    needed. A store that a later one overwrites is replaced by its shape check.
    The other stores move down until they stand together, which is sound because
    distinct arguments read as they were at the call.

    Stores never pass another dialect's op that may touch memory, nor a load
    from a different view of the same memory.
  }];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect",
                           "::mlir::elemops::ElemOpsDialect"];
}

def NarrowPass : Pass<"elemops-narrow"> {
  let summary = "Uses integer ranges to narrow types and drop guards";
  let description = [{
    Moves each division to the narrowest type that holds its operands and
    results, unsigned if none is negative. Other arithmetic, and division by a
    constant, goes no narrower than 32 bits, below which a GPU gains nothing.
    Where there is room, a floored division by a positive constant becomes
    unsigned by adding a multiple of the divisor to its dividend.

    Marks divisions `nonzero` and shifts `inrange`, and removes `saturate` from
    casts, wherever the ranges show that the guard cannot fire.
  }];
  let dependentDialects = ["::mlir::elemops::ElemOpsDialect"];
}

#endif // ELEMOPS_DIALECT_ELEMOPS_TRANSFORMS_PASSES_TD
