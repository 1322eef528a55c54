//===- HostObject.h - Machine code loaded in this process -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_HOSTOBJECT_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_HOSTOBJECT_H

#include "Support.h"

#include "llvm/IR/Module.h"

namespace llvm::orc {
class JITDylib;
} // namespace llvm::orc

namespace elemops {

/// A function of this process that generated code may call.
struct HostFunction {
  template <typename F>
  HostFunction(StringRef name, F *function)
      : name(name), address(reinterpret_cast<void *>(function)) {}

  StringRef name;
  void *address;
};

/// An object file that holds a kernel, linked into this process.
class HostObject {
public:
  /// Runs the kernel with one parameter from each slot, except that its first
  /// two are `begin` and `end` if it takes a range.
  using Entry = void(const int64_t *slots, int64_t begin, int64_t end);

  /// Adds an `Entry` to a module that defines `kKernelSymbol`.
  static void addEntry(llvm::Module &module, bool takesRange);

  /// The object may call `imports`, and the compiler's own support functions.
  static Expected<std::unique_ptr<HostObject>>
  load(StringRef image, ArrayRef<HostFunction> imports = {});
  ~HostObject();

  Expected<void *> lookUp(StringRef symbol) const;
  Entry *entry = nullptr;

private:
  explicit HostObject(llvm::orc::JITDylib &library) : library(library) {}
  llvm::orc::JITDylib &library;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_HOSTOBJECT_H
