//===- Passes.td - Conversion passes --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_CONVERSION_PASSES_TD
#define ELEMOPS_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertArithToElemOpsPass : Pass<"convert-arith-to-elemops"> {
  let summary = "Imports arith's integer ops and casts on tensors";
  let description = [{
    An op that reads its operands as unsigned works on `ui` types, between casts
    that cost nothing. Where arith gives poison or has undefined behaviour, the
    result is ElemOps' own. Ops on scalars and vectors, float arithmetic and
    element types that ElemOps lacks are left alone.
  }];
  let dependentDialects = ["ElemOpsDialect"];
}

def ConvertTosaToElemOpsPass : Pass<"convert-tosa-to-elemops"> {
  let summary = "Imports TOSA's elementwise integer ops, casts and rescales";
  let description = [{
    Keeps TOSA's meaning: division truncates, a float is rounded to the nearest
    integer, and `negate` and `rescale` saturate. Float arithmetic, ops that move
    or reduce data, and element types that ElemOps lacks are left alone.
  }];
  let dependentDialects = ["ElemOpsDialect"];
}

def ConvertElemOpsToLinalgPass : Pass<"convert-elemops-to-linalg", "ModuleOp"> {
  let summary = "Lowers ElemOps ops to linalg on signless tensors";
  let description = [{
    Each op becomes a `linalg.generic` whose body computes its exact result
    without branches or poison.
  }];
  let options = [
    Option<"keepDivision", "keep-division", "bool", "false",
           "Leave `elemops_kernel.divmod` for a target to choose its strategy">
  ];
  let dependentDialects = [
    "arith::ArithDialect", "bufferization::BufferizationDialect",
    "cf::ControlFlowDialect", "kernel::KernelDialect", "linalg::LinalgDialect",
    "math::MathDialect", "memref::MemRefDialect", "scf::SCFDialect",
    "tensor::TensorDialect"
  ];
}

def LinalgToVectorPass : Pass<"elemops-linalg-to-vector"> {
  let summary = "Applies each kernel's plan";
  let description = [{
    Replaces each `linalg.generic` that has a plan by an `scf.forall` of
    `vector` code on flat memrefs. For a GPU the loops are mapped to blocks and
    threads; for a CPU there is one loop, over tasks. What is the same for the
    whole kernel, such as the reciprocals for its index arithmetic, is computed
    ahead of the loop. A CPU's task writes large outputs with non-temporal
    stores, and then ends in an `llvm.fence`.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "gpu::GPUDialect", "LLVM::LLVMDialect",
    "math::MathDialect", "memref::MemRefDialect", "nvgpu::NVGPUDialect",
    "scf::SCFDialect", "vector::VectorDialect"
  ];
}

def VectorToGPUPass : Pass<"elemops-vector-to-gpu", "ModuleOp"> {
  let summary = "Outlines GPU kernels, and launches them";
  let description = [{
    Moves the `scf.forall` nest of each GPU kernel into a `gpu.func` in its own
    `gpu.module`, with its shared buffers as workgroup attributions.
  }];
  let dependentDialects = ["arith::ArithDialect", "gpu::GPUDialect"];
}

def GPUToNVVMPass : Pass<"elemops-gpu-to-nvvm", "gpu::GPUModuleOp"> {
  let summary = "Lowers GPU kernels to NVVM, without libdevice";
  let description = [{
    Like upstream's `--convert-gpu-to-nvvm`, but `math` ops become LLVM
    intrinsics, so that the PTX needs nothing from a CUDA toolkit. In the
    kernels that `--elemops-vector-to-gpu` made and marked `linear_grid`, some
    values also pass through an inline `mov`, or are joined with the block's `y`
    index, which is 0 there. That keeps clear of instructions that `ptxas` gets
    wrong. Such a kernel's target must be sm_80 or later.
  }];
  let options = [
    Option<"callerRewritesPTX", "caller-rewrites-ptx", "bool", "false",
           "Hide less, as the caller rewrites those instructions in the PTX">
  ];
  let dependentDialects = [
    "arith::ArithDialect", "LLVM::LLVMDialect", "NVVM::NVVMDialect",
    "vector::VectorDialect"
  ];
}

def VectorToCPUPass : Pass<"elemops-vector-to-cpu", "ModuleOp"> {
  let summary = "Outlines CPU kernels, and calls them";
  let description = [{
    Moves the `scf.forall` of each CPU kernel into a function that runs a range
    of its tasks, and calls that on the whole range.
  }];
  let dependentDialects = [
    "arith::ArithDialect", "func::FuncDialect", "scf::SCFDialect"
  ];
}

#endif // ELEMOPS_CONVERSION_PASSES_TD
