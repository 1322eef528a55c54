//===- Kernel.h - Kernel dialect ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_DIALECT_KERNEL_IR_KERNEL_H
#define ELEMOPS_DIALECT_KERNEL_IR_KERNEL_H

#include "ElemOps/Layout/Plan.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "ElemOps/Dialect/Kernel/IR/KernelOpsDialect.h.inc"
#include "ElemOps/Dialect/Kernel/IR/KernelOpsEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "ElemOps/Dialect/Kernel/IR/KernelOpsAttributes.h.inc"

#define GET_OP_CLASSES
#include "ElemOps/Dialect/Kernel/IR/KernelOps.h.inc"

#endif // ELEMOPS_DIALECT_KERNEL_IR_KERNEL_H
