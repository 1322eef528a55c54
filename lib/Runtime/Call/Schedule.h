//===- Schedule.h - The launches of one call ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_CALL_SCHEDULE_H
#define ELEMOPS_LIB_RUNTIME_CALL_SCHEDULE_H

#include "Call/Checks.h"
#include "Compiler/Function.h"

namespace elemops {

/// A buffer of the host code.
struct Storage {
  enum Kind : uint8_t {
    Argument,
    /// An argument that kernels take by value.
    Immediate,
    Result,
    Constant,
    Temporary,
  } kind;
  /// The address that its memrefs' offsets count from.
  int64_t base = 0;
  /// The bytes that belong to it, counted from `base`.
  layout::Span extent = {0, 0};

  layout::Span getBytes() const {
    return {base + extent.begin, base + extent.end};
  }
};

/// A kernel and the values that it is launched with. No size is zero.
struct Launch {
  Kernel *kernel;
  unsigned rank;
  /// Where its operands' descriptors, and then its captures, start among the
  /// schedule's values.
  size_t start;
};

/// What a call will do, worked out before it does any of it. A schedule keeps
/// its memory from call to call.
class Schedule {
public:
  /// Evaluates the host code. On a GPU, host scalars are immediates.
  Error build(Function &function, CallArrays arrays, bool isGPU);

  /// Fails if a view reaches outside its array, as a `memref.reinterpret_cast`
  /// in the source can.
  Error checkBounds(CallArrays arrays);

  /// Has launches read from a snapshot wherever the call would otherwise
  /// overwrite an argument before it has read it.
  void protectArguments(Function &function, CallArrays arrays);

  Descriptor<int64_t> getOperand(const Launch &launch, unsigned index) {
    size_t length = Descriptor<int64_t>::getLength(launch.rank);
    return {&values[launch.start + index * length], launch.rank};
  }
  ArrayRef<int64_t> getSizes(const Launch &launch) {
    return getOperand(launch, launch.kernel->numInputs).sizes();
  }
  layout::Footprint getFootprint(const Launch &launch, unsigned index);

  /// Calls `visit(values, elementBytes)` for each capture: a flat memref's
  /// descriptor, or a scalar and 0.
  template <typename Visitor>
  void forEachCapture(const Launch &launch, Visitor visit) {
    size_t next =
        launch.start + launch.kernel->operandBytes.size() *
                           Descriptor<int64_t>::getLength(launch.rank);
    for (int64_t elementBytes : launch.kernel->captureBytes) {
      size_t length = elementBytes ? Descriptor<int64_t>::getLength(1) : 1;
      visit(MutableArrayRef(&values[next], length), elementBytes);
      next += length;
    }
  }

  SmallVector<Storage, 0> buffers;
  /// The copies that take snapshots run before all other launches.
  SmallVector<Launch, 0> snapshots, launches;
  /// The extents of all results, one after another.
  SmallVector<int64_t, 0> resultExtents;

private:
  void bindArray(const Array &array, const Parameter &parameter,
                 Storage::Kind kind);
  Error handleEffect(Function &function, Opcode effect, unsigned subject,
                     MutableArrayRef<int64_t> operands);
  bool isOverwritten(const layout::Footprint &read, size_t launchIndex,
                     bool mayBeInPlace);
  /// Copies `source`, a view of `buffer`, to a new temporary where it has
  /// `strides`. Returns that temporary.
  int64_t takeSnapshot(Function &function, int64_t buffer,
                       const layout::Footprint &source,
                       ArrayRef<int64_t> strides);
  void snapshotOperand(Function &function, const Launch &launch,
                       unsigned index);
  int64_t snapshotArgument(Function &function, int64_t buffer,
                           int64_t elementBytes);

  HostCode::Frame frame;
  SmallVector<int64_t, 0> values;
  /// The descriptors of the snapshots, until they join `values`.
  SmallVector<int64_t, 0> snapshotValues;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_CALL_SCHEDULE_H
