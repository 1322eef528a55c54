//===- Support.h - Small things that the runtime shares -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_SUPPORT_H
#define ELEMOPS_LIB_RUNTIME_SUPPORT_H

#include "ElemOps/Layout/Overlap.h"
#include "ElemOps/Runtime/Array.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

namespace elemops {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::MutableArrayRef;
using llvm::SmallVector;
using llvm::StringRef;

template <typename... Args>
Error makeError(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Host code computes with addresses, so they travel as integers.
inline int64_t toAddress(const void *pointer) {
  return reinterpret_cast<intptr_t>(pointer);
}
inline void *toPointer(int64_t address) {
  return reinterpret_cast<void *>(address); // NOLINT(performance-no-int-to-ptr)
}

inline layout::Footprint getFootprint(const Array &array) {
  return {toAddress(array.data), getByteWidth(array.type), array.shape,
          array.strides};
}

/// The size of a dense array, if that is small enough to compute with.
std::optional<int64_t> getDenseBytes(ArrayRef<int64_t> shape,
                                     int64_t elementBytes);

/// No array spans more than this, which leaves sums of spans room in 64 bits.
constexpr int64_t kMaxBytes = int64_t{1} << 59;

/// The strides of a dense array whose axes, outermost first, are `order`.
Dims getDenseStrides(ArrayRef<int64_t> shape, ArrayRef<unsigned> order);

/// "[2, 3]", with `?` for a dynamic entry.
std::string formatDims(ArrayRef<int64_t> dims);

/// Calls `visit` with the address of each element, in row-major order.
void forEachElement(const layout::Footprint &array,
                    llvm::function_ref<void(int64_t)> visit);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_SUPPORT_H
