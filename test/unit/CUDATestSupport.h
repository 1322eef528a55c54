//===- CUDATestSupport.h - The driver, as tests call it -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TEST_UNIT_CUDATESTSUPPORT_H
#define ELEMOPS_TEST_UNIT_CUDATESTSUPPORT_H

#include "TestSupport.h"

#include <cuda.h>
#include <dlfcn.h>

/// Calls the driver directly, as the program that embeds the runtime would.
#define ASSERT_CUDA(name, ...)                                                 \
  ASSERT_EQ(reinterpret_cast<decltype(&name)>(                                 \
                dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name))(__VA_ARGS__),  \
            CUDA_SUCCESS)

#endif // ELEMOPS_TEST_UNIT_CUDATESTSUPPORT_H
