//===- Parameters.cpp - Fits a kernel's parameters on a GPU ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Parameters.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace elemops;

Error elemops::trimParameters(llvm::Function &kernel, HostCode &launcher,
                              int64_t maxBytes) {
  Instruction &launch =
      *llvm::find_if(launcher.instructions, [](const Instruction &instruction) {
        return instruction.opcode == Opcode::Launch;
      });
  // The launch's list has the grid and the block before the parameters.
  launch.c -= kernel.arg_size();
  Register *list = &launcher.lists[launch.b];
  const Register *slots = list + launch.c;

  llvm::ValueToValueMapTy dropped;
  uint64_t bytes = 0;
  for (llvm::Argument &parameter : kernel.args()) {
    if (parameter.use_empty()) {
      dropped[&parameter] = llvm::PoisonValue::get(parameter.getType());
      continue;
    }
    list[launch.c++] = slots[parameter.getArgNo()];
    uint64_t size =
        kernel.getDataLayout().getTypeAllocSize(parameter.getType());
    bytes = llvm::alignTo(bytes, size) + size;
  }
  if (std::cmp_greater(bytes, maxBytes))
    return makeError("a kernel has too many operands for this GPU and driver: "
                     "their addresses and strides take {0} bytes, but the "
                     "limit is {1}",
                     bytes, maxBytes);
  llvm::CloneFunction(&kernel, dropped)->takeName(&kernel);
  kernel.eraseFromParent();
  return Error::success();
}
