//===- Interop.cpp - Between DLPack's terms and the runtime's -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/CAPI/Interop.h"

#include "llvm/Support/MathExtras.h"

using namespace elemops;

static_assert(ElemOpsMaxRank == kMaxRank);

ElemOpsDataType elemops::toDLPack(ElementType type) {
  uint8_t code = type == ElementType::I1     ? ElemOpsTypeBool
                 : type == ElementType::BF16 ? ElemOpsTypeBFloat
                 : isFloat(type)             ? ElemOpsTypeFloat
                 : isSigned(type)            ? ElemOpsTypeInt
                                             : ElemOpsTypeUInt;
  return {code, static_cast<uint8_t>(8 * getByteWidth(type)), 1};
}

ElemOpsDevice elemops::toDLPack(Place place) {
  return {place.kind == Place::CUDA ? ElemOpsDeviceCUDA : ElemOpsDeviceCPU,
          place.ordinal};
}

std::optional<ElementType> elemops::fromDLPack(ElemOpsDataType type) {
  using enum ElementType;
  if (type.lanes != 1 || type.bits < 8 || !llvm::isPowerOf2_32(type.bits))
    return std::nullopt;
  // One entry for each width from 8 to 128 bits.
  using Row = std::optional<ElementType>[5];
  static constexpr Row ints = {I8, I16, I32, I64, I128};
  static constexpr Row uints = {UI8, UI16, UI32, UI64, UI128};
  static constexpr Row floats = {std::nullopt, F16, F32, F64};
  static constexpr Row bfloats = {std::nullopt, BF16};
  static constexpr Row bools = {I1};
  unsigned width = llvm::Log2_32(type.bits / 8);
  switch (type.code) {
  case ElemOpsTypeInt:
    return ints[width];
  case ElemOpsTypeUInt:
    return uints[width];
  case ElemOpsTypeFloat:
    return floats[width];
  case ElemOpsTypeBFloat:
    return bfloats[width];
  case ElemOpsTypeBool:
    return bools[width];
  default:
    return std::nullopt;
  }
}

llvm::Error elemops::fromDLPack(const ElemOpsTensor &tensor, Array &array) {
  std::optional<ElementType> type = fromDLPack(tensor.dtype);
  if (!type)
    return llvm::createStringError(
        "unsupported element type (DLPack code %d, %d bits, %d lanes)",
        tensor.dtype.code, tensor.dtype.bits, tensor.dtype.lanes);
  if (tensor.rank < 0 || tensor.rank > ElemOpsMaxRank)
    return llvm::createStringError("an array has rank %d, outside 0 to %d",
                                   tensor.rank, ElemOpsMaxRank);
  if (tensor.rank && !tensor.shape)
    return llvm::createStringError("an array of rank %d has no shape",
                                   tensor.rank);

  Place place;
  switch (tensor.device.type) {
  case ElemOpsDeviceCPU:
  case ElemOpsDeviceCUDAHost:
    break;
  case ElemOpsDeviceCUDA:
  case ElemOpsDeviceCUDAManaged:
    place = {Place::CUDA, tensor.device.ordinal};
    break;
  default:
    return llvm::createStringError(
        "an array is on neither a CPU nor a CUDA device (DLPack device %d)",
        tensor.device.type);
  }

  void *data = static_cast<char *>(tensor.data) + tensor.byteOffset;
  llvm::ArrayRef<int64_t> shape(tensor.shape, tensor.rank);
  if (!tensor.strides) {
    array = Array::rowMajor(data, *type, shape, place);
    return llvm::Error::success();
  }
  array.data = data;
  array.type = *type;
  array.shape.assign(shape.begin(), shape.end());
  array.strides.assign(tensor.strides, tensor.strides + tensor.rank);
  array.place = place;
  return llvm::Error::success();
}

Place elemops::selectPlace(llvm::ArrayRef<Array> arrays) {
  for (const Array &array : arrays)
    if (array.place.kind == Place::CUDA)
      return array.place;
  return {};
}

llvm::Expected<Device &> elemops::getDevice(Place place) {
  return Device::get(place.kind == Place::CUDA ? DeviceKind::CUDA
                                               : DeviceKind::CPU,
                     place.ordinal);
}
