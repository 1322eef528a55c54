//===- KernelOps.td - Kernel dialect --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_IR_KERNELOPS_TD
#define ELEMOPS_DIALECT_KERNEL_IR_KERNELOPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kernel_Dialect : Dialect {
  let name = "elemops_kernel";
  let cppNamespace = "::mlir::elemops::kernel";
  let summary = "What the ElemOps pipelines carry from one step to the next";
  let description = [{
    Holds the two things that upstream dialects cannot say: the plan chosen for
    a kernel, and a total division whose strategy is still open. Neither is left
    in the output of a named pipeline.
  }];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    /// Marks the `scf.forall` that a planned kernel has become.
    static constexpr ::llvm::StringLiteral kGridAttrName = "elemops_kernel.grid";
    /// Marks the `gpu.func` made of it, whose grid has one dimension. It outlives
    /// this dialect, and so has no prefix.
    static constexpr ::llvm::StringLiteral kLinearGridAttrName = "linear_grid";
  }];
}

def Kernel_PlanAttr : AttrDef<Kernel_Dialect, "Plan"> {
  let mnemonic = "plan";
  let summary = "How a kernel walks its operands";
  let description = [{
    Set on a `linalg.generic` as `elemops_kernel.plan`, and applied by
    `--elemops-linalg-to-vector`.
  }];
  let parameters = (ins "::elemops::layout::Plan":$plan);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral kAttrName = "elemops_kernel.plan";
  }];
}

def Kernel_Rounding : I32Enum<"Rounding", "how a quotient is rounded", [
  I32EnumCase<"Floor", 0, "floor">,
  I32EnumCase<"Trunc", 1, "trunc">,
  I32EnumCase<"Ceil", 2, "ceil">
]> {
  let cppNamespace = "::mlir::elemops::kernel";
}

def Kernel_DivModOp : Op<Kernel_Dialect, "divmod",
    [Pure, SameOperandsAndResultType, Elementwise, Scalarizable, Vectorizable,
     Tensorizable]> {
  let summary = "Total quotient and remainder of signless integers";
  let description = [{
    Both results are 0 where the divisor is 0, and `MIN / -1` wraps to `MIN`.
    Elsewhere `remainder = lhs - quotient * rhs`. `nonzero` promises that the
    divisor is never 0.

    ```mlir
    %q, %r = elemops_kernel.divmod floor signed %a, %b : vector<8xi16>
    ```
  }];
  let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs,
                       EnumProp<Kernel_Rounding>:$rounding, UnitAttr:$isSigned,
                       UnitAttr:$nonzero);
  let results = (outs SignlessIntegerLike:$quotient,
                      SignlessIntegerLike:$remainder);
  let assemblyFormat = [{
    $rounding (`signed` $isSigned^)? (`nonzero` $nonzero^)? $lhs `,` $rhs
    attr-dict `:` type($lhs)
  }];
}

#endif // ELEMOPS_DIALECT_KERNEL_IR_KERNELOPS_TD
