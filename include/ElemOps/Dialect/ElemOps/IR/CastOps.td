//===- CastOps.td - Constants and conversions -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_CASTOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_CASTOPS_TD

include "ElemOps/Dialect/ElemOps/IR/Attributes.td"

def ElemOps_ConstantOp : ElemOps_Op<"constant", [ConstantLike, Pure,
    AllTypesMatch<["value", "result"]>,
    DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>]> {
  let summary = "Dense or splat value";
  let description = [{
    A splat is never expanded, whatever its shape.

    ```mlir
    %mask = elemops.constant dense<1023> : tensor<i64>
    %one = elemops.constant dense<1> : tensor<i8> : () -> tensor<i8>
    ```
  }];
  let arguments = (ins ElemOps_DenseAttr:$value);
  let results = (outs ElemOps_Tensor:$result);
  let assemblyFormat = "attr-dict custom<Constant>($value)";
  let hasFolder = 1;
  let hasVerifier = 1;
}

def ElemOps_CastOp : ElemOps_ElementwiseOp<"cast"> {
  let summary = "Conversion to another element type";
  let description = [{
    Between integers the value wraps or, with `saturate`, clamps; `saturate`
    changes no other cast. A float goes to an integer toward zero, saturating,
    and NaN gives 0. A float result is the nearest, ties to even, rounded once.
    A Boolean result is `x != 0`, and a Boolean operand is 0 or 1.

    ```mlir
    %r = elemops.cast saturate %a : (tensor<?xi32>) -> tensor<?xi8>
    ```
  }];
  let arguments = (ins ElemOps_Tensor:$input, UnitAttr:$saturate);
  let results = (outs ElemOps_Tensor:$result);
  let assemblyFormat = [{
    (`saturate` $saturate^)? $input attr-dict `:`
    custom<Signature>("1", type($input), type($result))
  }];
  let builders = [
    OpBuilder<(ins "::mlir::Value":$input, "::mlir::Type":$elementType,
                   CArg<"bool", "false">:$saturate)>
  ];
}

def ElemOps_BitcastOp : ElemOps_TensorOp<"bitcast"> {
  let summary = "The same bits as another element type";
  let description = [{
    NumPy's `view`. A change of width rescales the last axis, little-endian, so
    it needs a last axis, and one that holds a whole number of the new elements.

    ```mlir
    %bytes = elemops.bitcast %a : (tensor<?x3xi32>) -> tensor<?x12xui8>
    ```
  }];
  let arguments = (ins ElemOps_NumberTensor:$input);
  let results = (outs ElemOps_NumberTensor:$result);
  let assemblyFormat = [{
    $input attr-dict `:` custom<Signature>("1", type($input), type($result))
  }];
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_CASTOPS_TD
