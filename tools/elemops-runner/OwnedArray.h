//===- OwnedArray.h - Arrays that keep their memory alive -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_OWNEDARRAY_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_OWNEDARRAY_H

#include "ElemOps/Runtime/Array.h"
#include "ElemOps/Runtime/Device.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <optional>

namespace elemops::runner {

struct OwnedArray : Array {
  /// A device's buffer or a mapped file.
  std::shared_ptr<void> storage;
};

/// The device whose memory is the host's.
Device &getHost();

/// Gives `layout` uninitialised memory on `device`. The first element is as
/// aligned as it would be at `offset` elements into an allocation.
llvm::Expected<OwnedArray> allocateLike(const Array &layout, Device &device,
                                        int64_t offset = 0);

/// The lowest address of any element.
char *getSpanBegin(const Array &array);

char *getElement(const Array &array, llvm::ArrayRef<int64_t> index);

/// Reverses the order of the axes.
Array transpose(Array array);

/// Whether the elements follow each other in memory, the last axis innermost.
bool isRowMajor(const Array &array);

/// Copies between host arrays of one shape and type, whatever their strides.
void copyElements(const Array &from, const Array &to);

/// The first index at which two host arrays of one shape and type differ. All
/// NaNs count as equal.
std::optional<Dims> findDifference(const Array &lhs, const Array &rhs);

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_OWNEDARRAY_H
