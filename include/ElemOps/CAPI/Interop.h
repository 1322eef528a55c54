//===- Interop.h - Between DLPack's terms and the runtime's ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_CAPI_INTEROP_H
#define ELEMOPS_CAPI_INTEROP_H

#include "ElemOps-c/ElemOps.h"
#include "ElemOps/Runtime/Device.h"

#include <optional>

namespace elemops {

ElemOpsDataType toDLPack(ElementType type);
ElemOpsDevice toDLPack(Place place);

std::optional<ElementType> fromDLPack(ElemOpsDataType type);

/// Makes `array` describe the same memory as `tensor`.
llvm::Error fromDLPack(const ElemOpsTensor &tensor, Array &array);

/// Where a call on `arrays` runs: on the first GPU that holds one of them, else
/// on the host. The program refuses those that are elsewhere.
Place selectPlace(llvm::ArrayRef<Array> arrays);

/// The device that works on memory at `place`.
llvm::Expected<Device &> getDevice(Place place);

} // namespace elemops

#endif // ELEMOPS_CAPI_INTEROP_H
