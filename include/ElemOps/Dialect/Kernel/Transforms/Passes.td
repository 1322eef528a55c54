//===- Passes.td - Passes on kernels --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PASSES_TD
#define ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def PlaceOnDevicePass : Pass<"elemops-place-on-device", "ModuleOp"> {
  let summary = "Puts the buffers that kernels use in a GPU's memory";
  let description = [{
    Their allocations become `gpu.alloc`, copies become kernels, and a constant
    is uploaded for the length of a call. A buffer that host code reads or writes
    too is `host_shared`. Buffers that no kernel uses are left alone.
  }];
  let dependentDialects = [
    "gpu::GPUDialect", "linalg::LinalgDialect", "memref::MemRefDialect"
  ];
}

def PlanKernelsPass : Pass<"elemops-plan-kernels"> {
  let summary = "Analyses each kernel's operands, and attaches a plan";
  let description = [{
    Rewrites each kernel over its canonical axes and sets `elemops_kernel.plan`.
    Where the IR leaves a size, stride or alignment open, the plan is made for
    the likely case and guarded by a run-time check, with slower plans behind
    it. A kernel that already has a plan is left alone.
  }];
  let options = [
    Option<"gpu", "gpu", "bool", "false", "Plan for a GPU rather than a CPU">,
    Option<"vectorBytes", "vector-bytes", "int", "0",
           "The CPU's SIMD width; by default, that of this machine">
  ];
  let dependentDialects = [
    "arith::ArithDialect", "KernelDialect", "memref::MemRefDialect",
    "scf::SCFDialect"
  ];
}

def LegalizeArithmeticPass : Pass<"elemops-legalize-arithmetic"> {
  let summary = "Expands what a target computes slowly or wrongly";
  let description = [{
    Gives each `elemops_kernel.divmod` the strategy that suits its target, its
    width and whether its divisor is constant, uniform or varying. On a CPU,
    `bf16` conversions become integer arithmetic, since x86's own instruction
    flushes subnormals, and LLVM is kept from taking a wide product for a narrow
    one. On a GPU, 8- and 16-bit lanes are computed a 32-bit word at a time where
    that is cheaper than unpacking them.
  }];
  let options = [
    Option<"gpu", "gpu", "bool", "false", "Expand for NVVM rather than a CPU">
  ];
  let dependentDialects = [
    "arith::ArithDialect", "LLVM::LLVMDialect", "math::MathDialect",
    "NVVM::NVVMDialect", "vector::VectorDialect"
  ];
}

#endif // ELEMOPS_DIALECT_KERNEL_TRANSFORMS_PASSES_TD
