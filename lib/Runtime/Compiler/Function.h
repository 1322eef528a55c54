//===- Function.h - An entry function in kernel form ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_FUNCTION_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_FUNCTION_H

#include "Compiler/Compiler.h"
#include "Compiler/HostCode.h"
#include "Compiler/Kernel.h"
#include "ElemOps/Runtime/Program.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <array>

namespace elemops {

/// Everything about a program that does not depend on a call's arrays.
class Function {
public:
  static Expected<std::unique_ptr<Function>>
  compile(llvm::MemoryBufferRef source, StringRef entry);
  ~Function();

  /// A kernel that copies elements of `elementBytes`, at any rank.
  Kernel &getCopyKernel(int64_t elementBytes);
  /// The address of the constants on `device`. The first call uploads them.
  Expected<int64_t> getConstants(Device &device);
  /// Runs the source through the interpreter, on arrays that were checked.
  Error interpret(ArrayRef<Array> arguments, ArrayRef<Array> results);

private:
  explicit Function(llvm::MemoryBufferRef source);
  Error lower(StringRef entryName);
  Error addConstant(mlir::Operation *global);

  Compiler compiler;
  mlir::OwningOpRef<mlir::ModuleOp> source, kernelForm;
  mlir::func::FuncOp entry;
  std::string constants;
  /// Under `lockTables`.
  std::array<std::unique_ptr<Kernel>, 5> copyKernels;
  SmallVector<std::pair<Device *, Buffer>, 1> uploadedConstants;

public:
  /// Unlike its address, this is never another function's.
  const uint64_t serialNumber;
  /// Whether the host code computes with the address of a memref.
  bool readsAddresses = false;
  std::string name;
  Signature signature;
  /// Its buffers are the arguments, the results, and then `ownBuffers`.
  HostCode host;
  std::deque<Kernel> kernels;
  /// Where each lies among the constants; nothing for a temporary.
  std::vector<std::optional<layout::Span>> ownBuffers;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_FUNCTION_H
