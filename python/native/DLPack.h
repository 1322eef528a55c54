//===- DLPack.h - The parts of DLPack's ABI that Python uses --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_DLPACK_H
#define ELEMOPS_PYTHON_NATIVE_DLPACK_H

#include "ElemOps-c/ElemOps.h"

namespace elemops::python::dlpack {

constexpr uint32_t kMajorVersion = 1;

struct Version {
  uint32_t major, minor;
};

/// In a capsule named "dltensor_versioned". One named "dltensor" holds a
/// structure that starts with the tensor.
struct VersionedTensor {
  static constexpr uint64_t kReadOnly = 1, kCopied = 2;

  Version version;
  void *manager;
  void *deleter;
  uint64_t flags;
  ElemOpsTensor tensor;
};

/// In a capsule named "dlpack_exchange_api". Its functions return 0, or set a
/// Python exception.
struct ExchangeAPI {
  Version version;
  const ExchangeAPI *previous;
  void *allocate;
  void *exportOwning;
  void *importOwning;
  /// Optional. The shape and strides stay the object's.
  int (*describe)(void *object, ElemOpsTensor *tensor);
  int (*getCurrentStream)(int32_t deviceType, int32_t ordinal, void **stream);
};

} // namespace elemops::python::dlpack

#endif // ELEMOPS_PYTHON_NATIVE_DLPACK_H
