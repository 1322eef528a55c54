//===- Target.h - From LLVM IR to machine code ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_COMPILER_TARGET_H
#define ELEMOPS_LIB_RUNTIME_COMPILER_TARGET_H

#include "ElemOps/Layout/Plan.h"
#include "Support.h"

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace elemops {

/// The symbol of the kernel in every module that the JIT compiles.
constexpr llvm::StringLiteral kKernelSymbol = "elemops_kernel";

struct CodeTarget {
  std::string triple, processor, features;
  layout::Target planTarget;
  /// The room for a GPU kernel's parameters.
  int64_t maxParameterBytes = 0;

  static const CodeTarget &getHost();
  /// `architecture` 90 is sm_90, and `ptxVersion` 81 is PTX 8.1.
  static CodeTarget getPTX(int architecture = 80, int ptxVersion = 81);

  std::string getIdentity() const {
    return triple + " " + processor + " " + features;
  }
  Expected<std::unique_ptr<llvm::TargetMachine>> createMachine(
      llvm::CodeGenOptLevel level = llvm::CodeGenOptLevel::Default) const;
};

/// Makes the host and NVPTX known to LLVM.
void registerTargets();

/// Tidies code that is already vectorised and unrolled as its plan says.
void optimize(llvm::Module &module, llvm::TargetMachine &machine);

Expected<std::string> emitCode(llvm::Module &module,
                               llvm::TargetMachine &machine,
                               llvm::CodeGenFileType fileType);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_COMPILER_TARGET_H
