//===- Checks.h - Whether arrays suit a signature -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_CHECKS_H
#define ELEMOPS_LIB_RUNTIME_CALL_CHECKS_H

#include "ElemOps/Runtime/Program.h"
#include "Support.h"

namespace elemops {

/// The arrays of one call, numbered as its host code numbers them.
struct CallArrays {
  ArrayRef<Array> arguments, results;

  size_t size() const { return arguments.size() + results.size(); }
  const Array &operator[](size_t index) const {
    return index < arguments.size() ? arguments[index]
                                    : results[index - arguments.size()];
  }
  /// "argument 1" or "result 0".
  std::string getName(size_t index) const;
};

/// Whether the call writes to array `index`.
inline bool isOutput(const Signature &signature, size_t index) {
  return index >= signature.arguments.size() ||
         signature.arguments[index].isStored;
}

/// Whether `array` is one that a GPU takes by value.
inline bool isHostScalar(const Array &array) {
  return array.place.kind == Place::Host && array.shape.empty();
}

/// Checks the count, types, shapes, layouts and alignment of the arguments.
Error checkArguments(const Signature &signature, ArrayRef<Array> arguments);

/// Checks the same of the results, apart from their dynamic extents.
Error checkResults(const Signature &signature, ArrayRef<Array> results);

/// Checks that every array is in memory that `device` can reach.
Error checkPlaces(const Signature &signature, CallArrays arrays,
                  const Device &device);

/// Refuses outputs that are read-only, or overlap themselves or each other.
Error checkOutputs(const Signature &signature, CallArrays arrays);

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_CHECKS_H
