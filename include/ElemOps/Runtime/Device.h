//===- Device.h - Where programs run --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_RUNTIME_DEVICE_H
#define ELEMOPS_RUNTIME_DEVICE_H

#include "ElemOps/Runtime/Array.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace elemops {

class Backend;
class Device;

enum class DeviceKind : uint8_t {
  CPU,
  CUDA,
  /// Runs the GPU's kernels on the host, and checks every access they make.
  CUDASim,
  /// The interpreter.
  Reference,
};

/// A `CUstream` or `cudaStream_t`; null is the default stream. Devices other
/// than CUDA ignore it, and finish their work before they return.
using Stream = void *;

/// Returns memory to the device that it came from.
struct BufferDeleter {
  Device *device = nullptr;
  void operator()(void *data) const;
};
using Buffer = std::unique_ptr<void, BufferDeleter>;

/// Bytes moved per second, counting both those read and those written.
struct Bandwidth {
  double copy;
  double fill;
};

/// A processor and its memory. Devices last as long as the process, and any
/// thread may use them.
class Device {
public:
  /// Only CUDA devices have an ordinal, and only they can be unavailable.
  static llvm::Expected<Device &> get(DeviceKind kind, int ordinal = 0);
  /// The first GPU if the machine has one, else the CPU. A GPU that is present
  /// but unusable is an error.
  static llvm::Expected<Device &> getDefault();

  virtual ~Device();

  DeviceKind getKind() const { return kind; }
  /// Where this device's arrays must live.
  Place getPlace() const { return place; }
  /// For people: "NVIDIA H100 (sm_90)".
  virtual std::string getDescription() const = 0;

  /// Uninitialised memory, aligned for any access.
  virtual llvm::Expected<Buffer> allocate(size_t bytes) = 0;

  /// Copies between the host and this device once the default stream's work is
  /// done, and waits for the copy.
  virtual llvm::Error upload(void *to, const void *from, size_t bytes) = 0;
  virtual llvm::Error download(void *to, const void *from, size_t bytes) = 0;

  /// The device's own copy and fill of its memory, in stream order.
  virtual llvm::Error copy(void *to, const void *from, size_t bytes,
                           Stream stream = nullptr) = 0;
  virtual llvm::Error fill(void *to, uint8_t value, size_t bytes,
                           Stream stream = nullptr) = 0;

  /// Waits for the work on `stream`.
  virtual llvm::Error synchronize(Stream stream = nullptr) = 0;

  /// The seconds that the device spends on what `work` puts on `stream`.
  virtual llvm::Expected<double> time(llvm::function_ref<llvm::Error()> work,
                                      Stream stream = nullptr) = 0;

  /// The median seconds of one warm run of `work` on the default stream.
  llvm::Expected<double> benchmark(llvm::function_ref<llvm::Error()> work);

  /// Benchmarks a copy and a fill that each move `bytes` in all.
  llvm::Expected<Bandwidth> measureBandwidth(size_t bytes);

  /// How programs compile for this device and launch on it. Null for the
  /// interpreter.
  virtual Backend *getBackend() = 0;

protected:
  Device(DeviceKind kind, Place place) : kind(kind), place(place) {}

private:
  friend BufferDeleter;
  virtual void deallocate(void *data) = 0;

  DeviceKind kind;
  Place place;
};

} // namespace elemops

#endif // ELEMOPS_RUNTIME_DEVICE_H
