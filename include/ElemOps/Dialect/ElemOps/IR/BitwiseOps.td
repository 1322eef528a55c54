//===- BitwiseOps.td - Logic, shifts and bit counts -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_BITWISEOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_BITWISEOPS_TD

include "ElemOps/Dialect/ElemOps/IR/Base.td"

def ElemOps_AndOp : ElemOps_BinaryOp<"and", ElemOps_BitsTensor, [Commutative]> {
  let summary = "Bitwise and";
  let description = [{
    Keeps the bits that both operands have set. Logical on `i1`.

    ```mlir
    %r = elemops.and %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_OrOp : ElemOps_BinaryOp<"or", ElemOps_BitsTensor, [Commutative]> {
  let summary = "Bitwise or";
  let description = [{
    Keeps the bits that either operand has set. Logical on `i1`.

    ```mlir
    %r = elemops.or %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_XorOp : ElemOps_BinaryOp<"xor", ElemOps_BitsTensor, [Commutative]> {
  let summary = "Bitwise exclusive or";
  let description = [{
    Sets the bits in which the operands differ. Logical on `i1`.

    ```mlir
    %r = elemops.xor %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_NotOp : ElemOps_UnaryOp<"not", ElemOps_BitsTensor> {
  let summary = "Bitwise complement";
  let description = [{
    Flips every bit. Logical on `i1`: any non-zero byte becomes 0.

    ```mlir
    %r = elemops.not %a : tensor<?xi1>
    ```
  }];
}

class ElemOps_ShiftOp<string mnemonic>
    : ElemOps_BinaryOp<mnemonic, ElemOps_IntegerTensor> {
  let arguments = (ins ElemOps_IntegerTensor:$lhs, ElemOps_IntegerTensor:$rhs,
                       UnitAttr:$inrange);
  let assemblyFormat = "(`inrange` $inrange^)?" # binaryFormat;
}

def ElemOps_ShlOp : ElemOps_ShiftOp<"shl"> {
  let summary = "Shift left";
  let description = [{
    Bits that leave the type are lost. A count that is negative, or not below
    the width, gives 0. `inrange` promises that every count is at least 0 and
    below the width.

    ```mlir
    %r = elemops.shl %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_ShrOp : ElemOps_ShiftOp<"shr"> {
  let summary = "Shift right";
  let description = [{
    Arithmetic on signed types and logical on unsigned ones. A count that is
    negative, or not below the width, gives -1 for a negative value and 0 for
    any other. `inrange` promises that every count is at least 0 and below the
    width.

    ```mlir
    %r = elemops.shr %a, %b : tensor<?xi32>
    ```
  }];
}

def ElemOps_RotlOp : ElemOps_BinaryOp<"rotl", ElemOps_IntegerTensor> {
  let summary = "Rotate left";
  let description = [{
    The count is taken modulo the width, floored, so -1 rotates right by one.

    ```mlir
    %r = elemops.rotl %a, %b : tensor<?xui32>
    ```
  }];
}

def ElemOps_RotrOp : ElemOps_BinaryOp<"rotr", ElemOps_IntegerTensor> {
  let summary = "Rotate right";
  let description = [{
    The count is taken modulo the width, floored, so -1 rotates left by one.

    ```mlir
    %r = elemops.rotr %a, %b : tensor<?xui32>
    ```
  }];
}

def ElemOps_PopcountOp : ElemOps_UnaryOp<"popcount", ElemOps_IntegerTensor> {
  let summary = "Number of set bits";
  let description = [{
    Counts in two's complement, so -1 gives the width.

    ```mlir
    %r = elemops.popcount %a : tensor<?xui64>
    ```
  }];
}

def ElemOps_ClzOp : ElemOps_UnaryOp<"clz", ElemOps_IntegerTensor> {
  let summary = "Number of leading zero bits";
  let description = [{
    A negative value gives 0, and 0 gives the width.

    ```mlir
    %r = elemops.clz %a : tensor<?xi32>
    ```
  }];
}

def ElemOps_CtzOp : ElemOps_UnaryOp<"ctz", ElemOps_IntegerTensor> {
  let summary = "Number of trailing zero bits";
  let description = [{
    0 gives the width.

    ```mlir
    %r = elemops.ctz %a : tensor<?xi32>
    ```
  }];
}

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_BITWISEOPS_TD
