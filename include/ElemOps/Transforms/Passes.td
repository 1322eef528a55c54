//===- Passes.td - From linalg to kernel form -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TRANSFORMS_PASSES_TD
#define ELEMOPS_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def CheckLimitsPass : Pass<"elemops-check-limits", "ModuleOp"> {
  let summary = "Refuses functions and tuples that are too large to compile";
}

def KeepShapeChecksPass : Pass<"elemops-keep-shape-checks", "func::FuncOp"> {
  let summary = "Keeps unused ops for the sake of their run-time shape checks";
  let description = [{
    Gives an `elemops.check_shape` to each op that could be erased as dead, if
    its types leave a shape error possible.
  }];
  let dependentDialects = ["ElemOpsDialect"];
}

def CheckHostCodePass : Pass<"elemops-check-host-code", "ModuleOp"> {
  let summary = "Refuses ElemOps ops outside the module's own host functions";
}

def ExtractEntryPass : Pass<"elemops-extract-entry", "ModuleOp"> {
  let summary = "Reduces a module to one function, with its calls inlined";
  let options = [
    Option<"entry", "entry", "std::string", "", "The function to keep">
  ];
  let dependentDialects = ["func::FuncDialect"];
}

def PassBuffersPass : Pass<"elemops-pass-buffers", "func::FuncOp"> {
  let summary = "Gives a function the JIT's calling convention";
  let description = [{
    Each tensor argument becomes a strided memref that the function loads. Each
    result becomes one more argument that it stores to, and the function returns
    the results' extents.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "ElemOpsDialect", "memref::MemRefDialect",
    "tensor::TensorDialect"
  ];
}

def FusePass : Pass<"elemops-fuse", "func::FuncOp"> {
  let summary = "Fuses elementwise generics into as few kernels as possible";
  let description = [{
    Each stored or escaping tensor is computed by a generic that writes a memref
    and has its producers' bodies inlined, once for each position at which they
    are read. Only a producer that would be inlined too often gets a temporary.

    Outputs of one shape share a generic. Where shapes may or may not be equal,
    an `scf.if` chooses between one generic and one for each shape.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "bufferization::BufferizationDialect",
    "memref::MemRefDialect", "scf::SCFDialect", "tensor::TensorDialect"
  ];
}

def BufferizePass : Pass<"elemops-bufferize", "ModuleOp"> {
  let summary = "Turns the tensors that fusion leaves into memrefs";
  let description = [{
    Runs One-Shot Bufferize on constants, function boundaries and other dialects'
    ops. Buffers that stand for tensors are freed unless they are returned; the
    program's own buffers are left to it.
  }];
}

def GuardArgumentsPass : Pass<"elemops-guard-arguments", "ModuleOp"> {
  let summary = "Keeps arguments as they were at the call";
  let description = [{
    A call, a region or another dialect's op can come between a kernel that
    writes one argument and a kernel that uses another. The latter argument is
    then copied on entry if the two overlap at run time. If it may be written
    too, their overlap is refused.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "cf::ControlFlowDialect", "linalg::LinalgDialect",
    "memref::MemRefDialect", "scf::SCFDialect"
  ];
}

def GuardOverlapPass : Pass<"elemops-guard-overlap", "func::FuncOp"> {
  let summary = "Makes fused kernels right on buffers that overlap";
  let description = [{
    Asserts, before anything is written, that no output overlaps itself or
    another. A buffer that is read after it may have been overwritten is first
    copied, if at run time it does overlap an output other than exactly in place.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "cf::ControlFlowDialect", "memref::MemRefDialect",
    "scf::SCFDialect"
  ];
}

def SplitLoopsPass : Pass<"elemops-split-loops", "func::FuncOp"> {
  let summary = "Splits loops so that reshapes need no division";
  let description = [{
    Where a kernel divides an index by `n`, a loop becomes an outer and an inner
    one, which are the quotient and the remainder. If the loop's extent is not
    known to be a multiple of `n`, an `scf.if` keeps the original kernel too.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "memref::MemRefDialect", "scf::SCFDialect"
  ];
}

def UnrollFieldsPass : Pass<"elemops-unroll-fields", "func::FuncOp"> {
  let summary = "Unrolls short loops whose index a kernel computes with";
  let description = [{
    The axis of a `stack`, or the parts of a `bitcast`, become outputs of their
    own, and what depended on the index folds.
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect"];
}

def RaiseLoadsPass : Pass<"elemops-raise-loads", "func::FuncOp"> {
  let summary = "Turns a kernel's loads into strided inputs";
  let description = [{
    A load whose address is linear in the loop indices becomes an input, made by
    `memref.reinterpret_cast`. If it is linear only for some strides, an `scf.if`
    tests for those. What remains is a gather from a flat memref.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "kernel::KernelDialect", "memref::MemRefDialect",
    "scf::SCFDialect"
  ];
}

#endif // ELEMOPS_TRANSFORMS_PASSES_TD
