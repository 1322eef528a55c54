//===- ElemOps.td - All ElemOps ops ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_ELEMOPS_IR_ELEMOPS_TD
#define ELEMOPS_DIALECT_ELEMOPS_IR_ELEMOPS_TD

include "ElemOps/Dialect/ElemOps/IR/ArithmeticOps.td"
include "ElemOps/Dialect/ElemOps/IR/BitwiseOps.td"
include "ElemOps/Dialect/ElemOps/IR/CastOps.td"
include "ElemOps/Dialect/ElemOps/IR/DivisionOps.td"
include "ElemOps/Dialect/ElemOps/IR/MemoryOps.td"
include "ElemOps/Dialect/ElemOps/IR/ViewOps.td"

#endif // ELEMOPS_DIALECT_ELEMOPS_IR_ELEMOPS_TD
