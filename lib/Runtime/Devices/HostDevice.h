//===- HostDevice.h - Devices that use the host's memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_HOSTDEVICE_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_HOSTDEVICE_H

#include "Devices/Backend.h"

namespace elemops {

class HostDevice : public Device {
public:
  Expected<Buffer> allocate(size_t bytes) override;
  Error upload(void *to, const void *from, size_t bytes) override;
  Error download(void *to, const void *from, size_t bytes) override;
  Error copy(void *to, const void *from, size_t bytes, Stream) override;
  Error fill(void *to, uint8_t value, size_t bytes, Stream) override;
  Error synchronize(Stream) override { return Error::success(); }
  Expected<double> time(llvm::function_ref<Error()> work, Stream) override;

protected:
  using Device::Device;
  void deallocate(void *data) override;
};

/// A host device that compiles kernels.
class HostBackend : public HostDevice, public Backend {
public:
  Backend *getBackend() override { return this; }
  Expected<void *> allocateTemporary(size_t bytes, Stream) override;
  Error freeTemporary(void *data, Stream) override;

protected:
  HostBackend(DeviceKind kind, Place place, const CodeTarget &target,
              const llvm::Twine &variety)
      : HostDevice(kind, place), Backend(target, variety) {}
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_HOSTDEVICE_H
