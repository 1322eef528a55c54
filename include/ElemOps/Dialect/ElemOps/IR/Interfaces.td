//===- Interfaces.td - ElemOps op interfaces ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_INTERFACES_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_INTERFACES_TD

include "mlir/IR/OpBase.td"

def TensorOpInterface : OpInterface<"TensorOpInterface"> {
  let cppNamespace = "::mlir::elemops";
  let description = [{
    An op without side effects whose results are tensors of one shape. Its one
    shape rule serves the verifier, the folder and the interpreter.
  }];
  let methods = [
    InterfaceMethod<[{
        Returns the results' shape, given the shapes of the tensor operands and
        the values of the `index` operands. Any of these may be dynamic.
      }],
      "::llvm::Expected<::mlir::elemops::Shape>", "inferShape",
      (ins "::llvm::ArrayRef<::mlir::elemops::Shape>":$shapes,
           "::llvm::ArrayRef<int64_t>":$extents)>
  ];
  let extraSharedClassDeclaration = [{
    /// Whether the types leave a shape error possible at run time.
    bool mayFailShapeCheck() {
      return ::mlir::elemops::detail::mayFailShapeCheck($_op.getOperation());
    }
  }];
  let extraTraitClassDeclaration = [{
    static ::llvm::LogicalResult
    foldTrait(::mlir::Operation *op, ::llvm::ArrayRef<::mlir::Attribute> operands,
              ::llvm::SmallVectorImpl<::mlir::OpFoldResult> &results) {
      return ::mlir::elemops::detail::foldConstants(op, operands, results);
    }
  }];
  let verify = "return ::mlir::elemops::detail::verifyResultShapes($_op);";
  // So that the op's own verifier has accepted its attributes first.
  let verifyWithRegions = 1;
}

def ElementwiseOpInterface : OpInterface<"ElementwiseOpInterface"> {
  let cppNamespace = "::mlir::elemops";
  let description = [{
    An op whose operands are all tensors that broadcast together, and whose
    result elements each depend on the operands' elements at the same index.
  }];
}

def DivisionOpInterface : OpInterface<"DivisionOpInterface"> {
  let cppNamespace = "::mlir::elemops";
  let description = "An elementwise op that gives a quotient, a remainder or both.";
  let methods = [
    InterfaceMethod<"Returns the dividend.", "::mlir::Value", "getLhs">,
    InterfaceMethod<"Returns the divisor.", "::mlir::Value", "getRhs">,
    InterfaceMethod<"Whether no divisor is 0.", "bool", "getNonzero">,
    InterfaceMethod<"Promises that no divisor is 0.", "void", "setNonzero",
                    (ins "bool":$nonzero)>
  ];
}

// The tensors among the operands and results have one element type, reading
// `si8` as `i8`.
def MatchingElementTypes : NativeOpTrait<"MatchingElementTypes"> {
  let cppNamespace = "::mlir::elemops";
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_INTERFACES_TD
