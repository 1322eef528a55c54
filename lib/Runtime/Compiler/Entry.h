//===- Entry.h - The function that a program calls ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_ENTRY_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_ENTRY_H

#include "ElemOps/Runtime/Program.h"
#include "Support.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace elemops {

/// The function called `name` or, if that is empty, the only public one.
Expected<mlir::func::FuncOp> findEntry(mlir::ModuleOp module, StringRef name);

/// Fails on a type that is not an array or a tuple of arrays.
Expected<Signature> readSignature(mlir::func::FuncOp entry);

/// Sets `isLoaded` and `isStored`, given `entry` and its kernel form. A store
/// that was optimised away still makes its memref an output.
void markAccesses(mlir::func::FuncOp entry, mlir::func::FuncOp kernelForm,
                  Signature &signature);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_ENTRY_H
