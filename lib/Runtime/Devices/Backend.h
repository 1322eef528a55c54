//===- Backend.h - How a device runs kernels ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_BACKEND_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_BACKEND_H

#include "Compiler/Target.h"
#include "ElemOps/Layout/Nest.h"
#include "ElemOps/Runtime/Device.h"
#include "Support.h"

namespace elemops {

/// Every device aligns its allocations as CUDA does.
constexpr size_t kBufferAlignment = 256;

struct LaunchRequest {
  /// One slot for each parameter of the kernel. On a GPU, the three extents of
  /// the grid and the three of a block come first.
  MutableArrayRef<int64_t> values;
  /// The memory that the kernel may touch.
  const layout::Nest &nest;
  ArrayRef<layout::Span> gathered;
  Stream stream;
};

/// The values of a launch on a GPU.
struct GPULaunch {
  std::array<uint32_t, 3> grid, block;
  MutableArrayRef<int64_t> slots;

  /// Fails unless every supported GPU accepts the grid and the block.
  static Expected<GPULaunch> get(const LaunchRequest &request);
};

/// A kernel that is loaded on a device.
class Executable {
public:
  virtual ~Executable() = default;
  virtual Error launch(const LaunchRequest &request) const = 0;
};

class Backend {
public:
  /// `variety` is whatever else than the target an image depends on.
  Backend(const CodeTarget &target, const llvm::Twine &variety);
  virtual ~Backend() = default;

  /// Turns a lowered kernel into an image, which can be cached.
  virtual Expected<std::string> compile(llvm::Module &module,
                                        llvm::TargetMachine &machine) = 0;
  virtual Expected<std::unique_ptr<Executable>> load(StringRef image) = 0;

  /// Memory for the launches that come between these two on `stream`.
  virtual Expected<void *> allocateTemporary(size_t bytes, Stream stream) = 0;
  virtual Error freeTemporary(void *data, Stream stream) = 0;

  const CodeTarget target;
  /// Backends with the same identity can load each other's images.
  const std::string identity;
};

Device &getCPUDevice();
Device &getSimulatedDevice();
Expected<Device &> getCUDADevice(int ordinal);
/// Whether a driver is installed and sees a GPU, usable or not.
bool hasCUDADevice();

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_BACKEND_H
