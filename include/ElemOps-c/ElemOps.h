//===- ElemOps.h - The C API ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Compile a program once, then call it on strided arrays. Any function may be
// called from any thread. One that can fail returns null, or an error that the
// caller must destroy.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_C_ELEMOPS_H
#define ELEMOPS_C_ELEMOPS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ElemOpsMaxRank = 16 };

/// DLPack's `DLDeviceType`.
enum {
  ElemOpsDeviceCPU = 1,
  ElemOpsDeviceCUDA = 2,
  /// Pinned memory, which the CPU works on.
  ElemOpsDeviceCUDAHost = 3,
  /// Managed memory, which the GPU works on.
  ElemOpsDeviceCUDAManaged = 13,
};

/// DLPack's `DLDataTypeCode`.
enum {
  ElemOpsTypeInt = 0,
  ElemOpsTypeUInt = 1,
  ElemOpsTypeFloat = 2,
  ElemOpsTypeBFloat = 4,
  /// Has 8 bits.
  ElemOpsTypeBool = 6,
};

typedef struct ElemOpsDevice {
  int32_t type;
  int32_t ordinal;
} ElemOpsDevice;

typedef struct ElemOpsDataType {
  uint8_t code;
  uint8_t bits;
  /// Must be 1.
  uint16_t lanes;
} ElemOpsDataType;

/// Has the layout of DLPack's `DLTensor`, so a pointer to one can be cast.
typedef struct ElemOpsTensor {
  void *data;
  ElemOpsDevice device;
  int32_t rank;
  ElemOpsDataType dtype;
  int64_t *shape;
  /// In elements; any may be negative or zero. Null means dense and row-major.
  int64_t *strides;
  /// From `data` to the element whose indices are all zero.
  uint64_t byteOffset;
} ElemOpsTensor;

typedef struct ElemOpsError ElemOpsError;
typedef struct ElemOpsProgram ElemOpsProgram;

/// The text lasts as long as the error.
const char *elemopsErrorGetMessage(const ElemOpsError *error);
void elemopsErrorDestroy(ElemOpsError *error);

/// Reads MLIR text or bytecode. `entry` names a function, and may be null if
/// the module has one public function. On failure `*program` is null.
ElemOpsError *elemopsProgramCompile(const char *source, size_t size,
                                    const char *entry,
                                    ElemOpsProgram **program);

/// The program's calls must have returned. Null is ignored.
void elemopsProgramDestroy(ElemOpsProgram *program);

/// Tuples count as their members.
size_t elemopsProgramGetNumArguments(const ElemOpsProgram *program);
size_t elemopsProgramGetNumResults(const ElemOpsProgram *program);

/// Describes dense results for `arguments`, and leaves their `data` null for
/// the caller to allocate. Each result's `shape` and `strides` must point to
/// room for `ElemOpsMaxRank` numbers.
ElemOpsError *elemopsProgramInferResults(const ElemOpsProgram *program,
                                         const ElemOpsTensor *arguments,
                                         size_t numArguments,
                                         ElemOpsTensor *results,
                                         size_t numResults);

/// Runs the program on the device that holds the arrays, and writes nothing if
/// it refuses them. On a GPU the call is asynchronous on `stream`, a
/// `cudaStream_t`, and rank-0 arguments in host memory are passed by value. The
/// CPU ignores `stream`.
ElemOpsError *elemopsProgramCall(const ElemOpsProgram *program,
                                 const ElemOpsTensor *arguments,
                                 size_t numArguments,
                                 const ElemOpsTensor *results,
                                 size_t numResults, void *stream);

#ifdef __cplusplus
}
#endif

#endif // ELEMOPS_C_ELEMOPS_H
