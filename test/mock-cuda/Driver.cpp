//===- Driver.cpp - A stand-in for libcuda.so.1 ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Its GPU has memory and runs no kernel. These variables shape it:
//
//   MOCK_CUDA_VERSION       the driver's version, 13000 for CUDA 13.0
//   MOCK_CUDA_ARCHITECTURE  90 for sm_90
//   MOCK_CUDA_DEVICES       the number of GPUs
//   MOCK_CUDA_BYTES         the size of the GPU's memory
//   MOCK_CUDA_FAIL          the name of a function that is to fail
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>

static long getSetting(const char *name, long otherwise) {
  const char *value = std::getenv(name);
  return value ? std::strtol(value, nullptr, 10) : otherwise;
}

static CUresult finish(const char *function) {
  const char *failing = std::getenv("MOCK_CUDA_FAIL");
  return failing && std::strcmp(failing, function) == 0 ? CUDA_ERROR_UNKNOWN
                                                        : CUDA_SUCCESS;
}

static void *toHost(CUdeviceptr data) {
  return reinterpret_cast<void *>(data); // NOLINT(performance-no-int-to-ptr)
}

CUresult cuGetErrorName(CUresult error, const char **name) {
  *name = error == CUDA_ERROR_OUT_OF_MEMORY ? "CUDA_ERROR_OUT_OF_MEMORY"
                                            : "CUDA_ERROR_UNKNOWN";
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
  *text = error == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory" : "unknown error";
  return CUDA_SUCCESS;
}

//===----------------------------------------------------------------------===//
// The device
//===----------------------------------------------------------------------===//

CUresult cuInit(unsigned) { return finish(__func__); }

CUresult cuDriverGetVersion(int *version) {
  *version = static_cast<int>(getSetting("MOCK_CUDA_VERSION", 13000));
  return finish(__func__);
}

CUresult cuDeviceGetCount(int *count) {
  *count = static_cast<int>(getSetting("MOCK_CUDA_DEVICES", 1));
  return finish(__func__);
}

CUresult cuDeviceGet(CUdevice *, int) { return finish(__func__); }

CUresult cuDeviceGetName(char *name, int length, CUdevice) {
  std::snprintf(name, length, "Mock GPU");
  return finish(__func__);
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute,
                              CUdevice) {
  auto architecture =
      static_cast<int>(getSetting("MOCK_CUDA_ARCHITECTURE", 90));
  *value = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
               ? architecture / 10
               : architecture % 10;
  return finish(__func__);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *, CUdevice) {
  return finish(__func__);
}
CUresult cuCtxGetCurrent(CUcontext *) { return finish(__func__); }
CUresult cuCtxSynchronize() { return finish(__func__); }
CUresult cuStreamSynchronize(CUstream) { return finish(__func__); }

//===----------------------------------------------------------------------===//
// Memory, which starts as zeros and is never reused
//===----------------------------------------------------------------------===//

CUresult cuMemAlloc_v2(CUdeviceptr *data, size_t bytes) {
  constexpr size_t kAlignment = 256;
  static size_t used = 0;
  if (used += bytes; used > size_t(getSetting("MOCK_CUDA_BYTES", 1 << 30)))
    return CUDA_ERROR_OUT_OF_MEMORY;
  void *memory =
      std::aligned_alloc(kAlignment, (bytes / kAlignment + 1) * kAlignment);
  *data = reinterpret_cast<CUdeviceptr>(std::memset(memory, 0, bytes));
  return CUDA_SUCCESS;
}

CUresult cuMemFree_v2(CUdeviceptr data) {
  std::free(toHost(data));
  return CUDA_SUCCESS;
}

CUresult cuMemAllocAsync(CUdeviceptr *data, size_t bytes, CUstream) {
  return cuMemAlloc_v2(data, bytes);
}

CUresult cuMemFreeAsync(CUdeviceptr data, CUstream) {
  return cuMemFree_v2(data);
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t bytes) {
  std::memcpy(toHost(to), from, bytes);
  return finish(__func__);
}

CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t bytes) {
  std::memcpy(to, toHost(from), bytes);
  return finish(__func__);
}

//===----------------------------------------------------------------------===//
// Kernels
//===----------------------------------------------------------------------===//

CUresult cuLinkCreate_v2(unsigned, CUjit_option *, void **, CUlinkState *) {
  return finish(__func__);
}

CUresult cuLinkAddData_v2(CUlinkState, CUjitInputType, void *, size_t,
                          const char *, unsigned, CUjit_option *, void **) {
  return finish(__func__);
}

CUresult cuLinkComplete(CUlinkState, void **image, size_t *size) {
  static char cubin[] = "cubin";
  *image = cubin;
  *size = sizeof(cubin);
  return finish(__func__);
}

CUresult cuLinkDestroy(CUlinkState) { return finish(__func__); }
CUresult cuModuleLoadData(CUmodule *, const void *) { return finish(__func__); }
CUresult cuModuleUnload(CUmodule) { return finish(__func__); }

CUresult cuModuleGetFunction(CUfunction *, CUmodule, const char *) {
  return finish(__func__);
}

CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned,
                        unsigned, unsigned, unsigned, CUstream, void **,
                        void **) {
  return finish(__func__);
}
