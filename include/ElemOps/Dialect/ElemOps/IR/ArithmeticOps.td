//===- ArithmeticOps.td - Arithmetic and comparison -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_ARITHMETICOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_ARITHMETICOPS_TD

include "ElemOps/Dialect/ElemOps/IR/Attributes.td"

def ElemOps_AddOp
    : ElemOps_BinaryOp<"add", ElemOps_NumberTensor, [Commutative]> {
  let summary = "Sum";
  let description = [{
    Integers wrap. Floats follow IEEE 754, and are never contracted or flushed
    to zero.

    ```mlir
    %r = elemops.add %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_SubOp : ElemOps_BinaryOp<"sub", ElemOps_NumberTensor> {
  let summary = "Difference";
  let description = [{
    Integers wrap. Floats follow IEEE 754, and are never contracted or flushed
    to zero.

    ```mlir
    %r = elemops.sub %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_MulOp
    : ElemOps_BinaryOp<"mul", ElemOps_NumberTensor, [Commutative]> {
  let summary = "Product";
  let description = [{
    Integers wrap. Floats follow IEEE 754, and are never contracted or flushed
    to zero.

    ```mlir
    %r = elemops.mul %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_MulHiOp
    : ElemOps_BinaryOp<"mulhi", ElemOps_IntegerTensor, [Commutative]> {
  let summary = "High half of the product";
  let description = [{
    The upper half of the double-width product, by the type's signedness.

    ```mlir
    %r = elemops.mulhi %a, %b : tensor<?xui32>
    ```
  }];
}

def ElemOps_NegOp : ElemOps_UnaryOp<"neg", ElemOps_IntegerTensor> {
  let summary = "Negation";
  let description = [{
    Wraps: `neg(MIN)` is `MIN`, and `neg(6)` in `ui8` is 250.

    ```mlir
    %r = elemops.neg %a : tensor<?xi32>
    ```
  }];
}

def ElemOps_AbsOp : ElemOps_UnaryOp<"abs", ElemOps_IntegerTensor> {
  let summary = "Absolute value";
  let description = [{
    Wraps: `abs(MIN)` is `MIN`. Unsigned values are unchanged.

    ```mlir
    %r = elemops.abs %a : tensor<?xi32>
    ```
  }];
}

def ElemOps_MinOp : ElemOps_BinaryOp<"min", ElemOps_BitsTensor, [Commutative]> {
  let summary = "Smaller operand";
  let description = [{
    By the type's signedness; false is below true.

    ```mlir
    %r = elemops.min %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_MaxOp : ElemOps_BinaryOp<"max", ElemOps_BitsTensor, [Commutative]> {
  let summary = "Larger operand";
  let description = [{
    By the type's signedness; false is below true.

    ```mlir
    %r = elemops.max %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_CmpOp : ElemOps_ElementwiseOp<"cmp", [ElemOps_InferType]> {
  let summary = "Comparison";
  let description = [{
    The predicate is `eq`, `ne`, `lt`, `le`, `gt` or `ge`, read by the type's
    signedness; false is below true. With a NaN, only `ne` is true.

    ```mlir
    %r = elemops.cmp lt %a, %b : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi1>
    ```
  }];
  let arguments = (ins ElemOps_CmpPredicate:$predicate, ElemOps_Tensor:$lhs,
                       ElemOps_Tensor:$rhs);
  let results = (outs ElemOps_BoolTensor:$result);
  let assemblyFormat = [{
    $predicate $lhs `,` $rhs attr-dict `:`
    custom<Signature>("2", type($lhs), type($rhs), type($result))
  }];
  let hasVerifier = 1;
}

def ElemOps_SelectOp : ElemOps_ElementwiseOp<"select", [ElemOps_InferType]> {
  let summary = "Choice between two values";
  let description = [{
    NumPy's `where`. All three operands broadcast.

    ```mlir
    %r = elemops.select %c, %a, %b
        : (tensor<?xi1>, tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins ElemOps_BoolTensor:$condition, ElemOps_Tensor:$trueValue,
                       ElemOps_Tensor:$falseValue);
  let results = (outs ElemOps_Tensor:$result);
  let assemblyFormat = [{
    $condition `,` $trueValue `,` $falseValue attr-dict `:`
    custom<Signature>("3", type($condition), type($trueValue),
                      type($falseValue), type($result))
  }];
  let hasVerifier = 1;
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_ARITHMETICOPS_TD
