//===- GIL.h - Working without the GIL ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PYTHON_NATIVE_GIL_H
#define ELEMOPS_PYTHON_NATIVE_GIL_H

#include "Support.h"

namespace elemops::python {

/// Releases the GIL for as long as it lives. Unlike nanobind's guard, it is
/// safe in a daemon thread that is still at work when Python exits.
class ReleasedGIL {
public:
  /// Has the process wait for such threads before LLVM's globals are destroyed.
  static void initialize();

  ReleasedGIL();
  ReleasedGIL(const ReleasedGIL &) = delete;
  ReleasedGIL &operator=(const ReleasedGIL &) = delete;
  ~ReleasedGIL();

private:
  PyThreadState *state;
};

} // namespace elemops::python

#endif // ELEMOPS_PYTHON_NATIVE_GIL_H
