//===- Program.h - Compile once, call on any layout -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_RUNTIME_PROGRAM_H
#define ELEMOPS_RUNTIME_PROGRAM_H

#include "ElemOps/Runtime/Array.h"
#include "ElemOps/Runtime/Device.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace elemops {

class Function;

/// An extent, stride or offset that a type leaves open: MLIR's `?`.
constexpr int64_t kDynamic = std::numeric_limits<int64_t>::min();

/// The declared type of an argument or a result.
struct Parameter {
  ElementType type;
  Dims shape;

  /// Whether the function reads this argument's elements.
  bool isLoaded = false;

  bool isMemRef = false;
  /// Whether the function stores to this memref.
  bool isStored = false;
  /// A memref whose type names no layout must be dense and row-major, also
  /// where its `strides` are dynamic.
  bool isRowMajor = false;
  /// A memref's layout, in elements. A tensor takes any layout. `Array::data`
  /// points at the first element, so the offset is already part of it.
  Dims strides;
  int64_t offset = 0;
};

/// A function's type, with its tuples flattened.
struct Signature {
  std::vector<Parameter> arguments;
  std::vector<Parameter> results;
};

/// Elements of an argument or a result that one kernel reads or writes.
struct Access {
  /// Counts the arguments, and then the results.
  size_t array;
  bool isWrite;
  Array elements;
};

/// One function of an MLIR module, ready to be called. Kernels are compiled
/// when a call first needs them, and are cached in memory and on disk. Any
/// number of threads may use a program at once.
class Program {
public:
  /// Reads MLIR text or bytecode. `entry` may be empty if the module has one
  /// public function.
  static llvm::Expected<Program> compile(llvm::MemoryBufferRef source,
                                         llvm::StringRef entry = "");

  Program(Program &&) noexcept;
  Program &operator=(Program &&) noexcept;
  ~Program();

  llvm::StringRef getName() const;
  const Signature &getSignature() const;

  /// Describes the results for `arguments`: dense, with their axes in the
  /// inputs' order (NumPy's order `K`). The caller supplies `data` and `place`.
  llvm::Expected<llvm::SmallVector<Array, 2>>
  inferResults(llvm::ArrayRef<Array> arguments) const;

  /// Runs the function on `stream`, writing to `results`, which may have any
  /// strides and may overlap the arguments. Nothing is written if the arrays
  /// are refused. They must live at the device's place, except that a GPU takes
  /// a rank-0 host array by value.
  ///
  /// Once its kernels are compiled, a call can be captured in a CUDA graph,
  /// which the program must outlive. A thread's repeated calls allocate nothing
  /// on the heap but their temporaries.
  llvm::Error call(Device &device, llvm::ArrayRef<Array> arguments,
                   llvm::ArrayRef<Array> results,
                   Stream stream = nullptr) const;

  /// Describes each launch that `call` would make: its plan, and why.
  llvm::Expected<std::string> explain(Device &device,
                                      llvm::ArrayRef<Array> arguments,
                                      llvm::ArrayRef<Array> results) const;

  /// The code of each kernel that `call` would launch: assembly for the CPU,
  /// PTX for a GPU. The simulator's PTX is for sm_80.
  ///
  /// Neither this nor `explain` touches an element, so arrays may live
  /// anywhere. One without data stands for a new allocation.
  llvm::Expected<std::string> emit(Device &device,
                                   llvm::ArrayRef<Array> arguments,
                                   llvm::ArrayRef<Array> results) const;

  /// What the kernels of a call would access. One that computes its own indices
  /// counts as reading the whole array.
  llvm::Expected<std::vector<Access>>
  listAccesses(llvm::ArrayRef<Array> arguments,
               llvm::ArrayRef<Array> results) const;

private:
  explicit Program(std::unique_ptr<Function> function);
  std::unique_ptr<Function> function;
};

/// What the compiler has done in this process so far.
struct Statistics {
  uint64_t kernelsCompiled;
  /// Kernels that came from the disk cache instead.
  uint64_t diskCacheHits;
  /// Spent on compiling programs, and on compiling or loading their kernels.
  double compileSeconds;
};
Statistics getStatistics();

} // namespace elemops

#endif // ELEMOPS_RUNTIME_PROGRAM_H
