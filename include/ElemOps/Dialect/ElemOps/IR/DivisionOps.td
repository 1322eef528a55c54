//===- DivisionOps.td - Quotients and remainders --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_DIVISIONOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_DIVISIONOPS_TD

include "ElemOps/Dialect/ElemOps/IR/Base.td"

class ElemOps_DivisionOp<string mnemonic, int numResults = 1>
    : ElemOps_UniformOp<mnemonic, [DivisionOpInterface], numResults> {
  let arguments = (ins ElemOps_IntegerTensor:$lhs, ElemOps_IntegerTensor:$rhs,
                       UnitAttr:$nonzero);
  let results = (outs ElemOps_IntegerTensor:$result);
  let assemblyFormat = [{
    (`nonzero` $nonzero^)? $lhs `,` $rhs attr-dict `:`
    custom<Signature>("2", type($lhs), type($rhs), type($result))
  }];
}

def ElemOps_FloorDivOp : ElemOps_DivisionOp<"floordiv"> {
  let summary = "Quotient rounded down";
  let description = [{
    Python's `//`. A zero divisor gives 0, and `MIN // -1` is `MIN`. `nonzero`
    promises that no divisor is 0.

    ```mlir
    %r = elemops.floordiv %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_RemainderOp : ElemOps_DivisionOp<"remainder"> {
  let summary = "Remainder with the divisor's sign";
  let description = [{
    Python's `%`. A zero divisor gives 0, and so does `MIN % -1`. `nonzero`
    promises that no divisor is 0.

    ```mlir
    %r = elemops.remainder %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_DivModOp : ElemOps_DivisionOp<"divmod", 2> {
  let summary = "Floored quotient and remainder";
  let description = [{
    The results of `floordiv` and `remainder`, from one division. `nonzero`
    promises that no divisor is 0.

    ```mlir
    %q, %r = elemops.divmod %a, %b : tensor<?xi64>
    ```
  }];
  let results = (outs ElemOps_IntegerTensor:$quotient,
                      ElemOps_IntegerTensor:$remainder);
  let assemblyFormat = [{
    (`nonzero` $nonzero^)? $lhs `,` $rhs attr-dict `:`
    custom<Signature>("2", type($lhs), type($rhs), type($quotient),
                      type($remainder))
  }];
}

def ElemOps_TruncDivOp : ElemOps_DivisionOp<"truncdiv"> {
  let summary = "Quotient rounded toward zero";
  let description = [{
    C's `/`. A zero divisor gives 0, and `MIN / -1` is `MIN`. `nonzero` promises
    that no divisor is 0.

    ```mlir
    %r = elemops.truncdiv %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_TruncRemOp : ElemOps_DivisionOp<"truncrem"> {
  let summary = "Remainder with the dividend's sign";
  let description = [{
    C's `%`. A zero divisor gives 0, and so does `MIN % -1`. `nonzero` promises
    that no divisor is 0.

    ```mlir
    %r = elemops.truncrem %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_CeilDivOp : ElemOps_DivisionOp<"ceildiv"> {
  let summary = "Quotient rounded up";
  let description = [{
    A zero divisor gives 0, and `MIN` over -1 is `MIN`. `nonzero` promises that
    no divisor is 0.

    ```mlir
    %r = elemops.ceildiv %a, %b : tensor<?xi32>
    ```
  }];
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_DIVISIONOPS_TD
