//===- CUDADriver.h - The CUDA driver, loaded at run time -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_RUNTIME_DEVICES_CUDADRIVER_H
#define ELEMOPS_LIB_RUNTIME_DEVICES_CUDADRIVER_H

#include "Support.h"

#include <cuda.h>

namespace elemops {

/// Each is named by the symbol that CUDA 12.0 exports, which later drivers
/// keep.
// clang-format off
#define ELEMOPS_CUDA_FUNCTIONS(F)                                              \
  F(cuCtxGetCurrent)                                                           \
  F(cuCtxSetCurrent)                                                           \
  F(cuCtxSynchronize)                                                          \
  F(cuDeviceGet)                                                               \
  F(cuDeviceGetAttribute)                                                      \
  F(cuDeviceGetCount)                                                          \
  F(cuDeviceGetName)                                                           \
  F(cuDevicePrimaryCtxRetain)                                                  \
  F(cuDriverGetVersion)                                                        \
  F(cuEventCreate)                                                             \
  F(cuEventDestroy_v2)                                                         \
  F(cuEventElapsedTime)                                                        \
  F(cuEventRecord)                                                             \
  F(cuEventSynchronize)                                                        \
  F(cuGetErrorName)                                                            \
  F(cuGetErrorString)                                                          \
  F(cuInit)                                                                    \
  F(cuLaunchKernel)                                                            \
  F(cuLinkAddData_v2)                                                          \
  F(cuLinkComplete)                                                            \
  F(cuLinkCreate_v2)                                                           \
  F(cuLinkDestroy)                                                             \
  F(cuMemAlloc_v2)                                                             \
  F(cuMemAllocAsync)                                                           \
  F(cuMemAllocManaged)                                                         \
  F(cuMemFree_v2)                                                              \
  F(cuMemFreeAsync)                                                            \
  F(cuMemcpyAsync)                                                             \
  F(cuMemcpyDtoDAsync_v2)                                                      \
  F(cuMemcpyDtoH_v2)                                                           \
  F(cuMemcpyHtoD_v2)                                                           \
  F(cuMemsetD8Async)                                                           \
  F(cuMemsetD16Async)                                                          \
  F(cuMemsetD32Async)                                                          \
  F(cuModuleGetFunction)                                                       \
  F(cuModuleLoadData)                                                          \
  F(cuModuleUnload)                                                            \
  F(cuStreamCreate)                                                            \
  F(cuStreamDestroy_v2)                                                        \
  F(cuStreamSynchronize)                                                       \
  F(cuStreamWaitEvent)
// clang-format on

/// Loading it at run time lets one build work with or without a GPU.
class CUDADriver {
public:
  /// The driver, initialised, if it sees a GPU and is new enough.
  static Expected<const CUDADriver &> get();
  /// Whether there is a GPU, even if `get` fails.
  static bool seesGPU();

  /// An error that says what could not be done, unless `result` is success.
  Error check(CUresult result, const llvm::Twine &action) const {
    return result == CUDA_SUCCESS ? Error::success() : describe(result, action);
  }

  /// 12080 for CUDA 12.8.
  int version = 0;
  int numDevices = 0;

// The members have the driver's own names.
// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming)
#define ELEMOPS_DECLARE(name) decltype(&::name) name = nullptr;
  ELEMOPS_CUDA_FUNCTIONS(ELEMOPS_DECLARE)
#undef ELEMOPS_DECLARE
  // NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)

private:
  CUDADriver() : failure(toString(load())) {}
  static const CUDADriver &getInstance();
  Error load();
  Error describe(CUresult result, const llvm::Twine &action) const;

  bool hasGPU = false;
  /// Why `get` fails, or empty.
  std::string failure;
};

} // namespace elemops

#endif // ELEMOPS_LIB_RUNTIME_DEVICES_CUDADRIVER_H
