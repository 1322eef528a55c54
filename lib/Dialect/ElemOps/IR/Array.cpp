//===- Array.cpp - Tensor values in host memory ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/Array.h"

#include "ElemOps/Dialect/ElemOps/IR/Types.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Threading.h"
#include "llvm/Support/Endian.h"

#include <new>

using namespace mlir;
using namespace mlir::elemops;
using llvm::Expected;
namespace endian = llvm::support::endian;

static APInt readElement(const std::byte *address, unsigned width) {
  switch (width) {
  case 1:
    return {1, *address != std::byte{0}};
  case 8:
    return {8, std::to_integer<uint64_t>(*address)};
  case 16:
    return {16, endian::read16le(address)};
  case 32:
    return {32, endian::read32le(address)};
  case 64:
    return {64, endian::read64le(address)};
  default:
    return {128, {endian::read64le(address), endian::read64le(address + 8)}};
  }
}

static void writeElement(std::byte *address, const APInt &value) {
  const uint64_t *words = value.getRawData();
  switch (value.getBitWidth()) {
  case 1:
  case 8:
    *address = static_cast<std::byte>(words[0]);
    return;
  case 16:
    return endian::write16le(address, words[0]);
  case 32:
    return endian::write32le(address, words[0]);
  case 64:
    return endian::write64le(address, words[0]);
  default:
    endian::write64le(address, words[0]);
    endian::write64le(address + 8, words[1]);
  }
}

namespace {
/// Visits an array's elements in row-major order.
class Cursor {
public:
  Cursor(const Array &array, int64_t position)
      : shape(array.shape), strides(array.strides),
        index(delinearize(position, computeSuffixProduct(shape))),
        address(array.data), width(getElementWidth(array.elementType)) {
    for (auto [i, stride] : llvm::zip_equal(index, strides))
      address += i * stride;
  }

  APInt read() const { return readElement(address, width); }
  void write(const APInt &value) const { writeElement(address, value); }

  void advance() {
    for (size_t axis = shape.size(); axis-- > 0;) {
      if (++index[axis] < shape[axis]) {
        address += strides[axis];
        return;
      }
      index[axis] = 0;
      address -= (shape[axis] - 1) * strides[axis];
    }
  }

private:
  ArrayRef<int64_t> shape;
  ArrayRef<int64_t> strides;
  SmallVector<int64_t, kMaxRank> index;
  std::byte *address;
  unsigned width;
};
} // namespace

void elemops::mapElements(const Array &result, ArrayRef<Array> operands,
                          function_ref<APInt(ArrayRef<APInt>)> function) {
  constexpr int64_t kChunkSize = 1 << 16;
  int64_t count = *countElements(result.shape);
  auto mapChunk = [&](size_t chunk) {
    int64_t first = static_cast<int64_t>(chunk) * kChunkSize;
    Cursor output(result, first);
    SmallVector<Cursor, 3> inputs;
    for (const Array &operand : operands)
      inputs.emplace_back(operand, first);
    SmallVector<APInt> elements(operands.size());
    for (int64_t left = std::min(kChunkSize, count - first); left > 0; --left) {
      for (size_t i = 0; i < inputs.size(); ++i) {
        elements[i] = inputs[i].read();
        inputs[i].advance();
      }
      output.write(function(elements));
      output.advance();
    }
  };
  parallelFor(result.elementType.getContext(), 0,
              llvm::divideCeil(count, kChunkSize), mapChunk);
}

SmallVector<int64_t> elemops::getRowMajorStrides(Type elementType,
                                                 ArrayRef<int64_t> shape) {
  if (llvm::is_contained(shape, 0))
    return SmallVector<int64_t>(shape.size(), 0);
  SmallVector<int64_t> strides = computeSuffixProduct(shape);
  for (int64_t &stride : strides)
    stride *= getElementBytes(elementType);
  return strides;
}

Expected<Array> Array::allocate(Type elementType, ArrayRef<int64_t> shape) {
  std::optional<int64_t> count = countElements(shape);
  int64_t size = 0;
  std::shared_ptr<std::byte[]> storage;
  if (count &&
      !llvm::MulOverflow<int64_t>(*count, getElementBytes(elementType), size))
    storage.reset(new (std::nothrow) std::byte[size]);
  if (!storage)
    return llvm::createStringError("out of host memory for an array of shape " +
                                   formatShape(shape));
  return Array{elementType, Shape(shape),
               getRowMajorStrides(elementType, shape), storage.get(), storage};
}

Expected<Array> Array::fromAttribute(DenseElementsAttr attribute) {
  ArrayRef<int64_t> shape = attribute.getType().getShape();
  Type type = attribute.getElementType();
  bool isSplat = attribute.isSplat();
  Expected<Array> array = allocate(type, isSplat ? ArrayRef<int64_t>() : shape);
  if (!array)
    return array;
  if (type.isInteger(1)) // Attributes pack Booleans as bits.
    std::copy_n(attribute.value_begin<bool>(), *countElements(array->shape),
                reinterpret_cast<bool *>(array->data));
  else
    llvm::copy(attribute.getRawData(), reinterpret_cast<char *>(array->data));
  return array->broadcastTo(shape);
}

Expected<DenseElementsAttr> Array::toAttribute() const {
  Array stored = *this;
  if (isSplat()) {
    stored.shape.clear();
    stored.strides.clear();
  }
  Expected<Array> dense = stored.toDense();
  if (!dense)
    return dense.takeError();
  auto type = RankedTensorType::get(shape, elementType);
  size_t count = *countElements(dense->shape);
  if (elementType.isInteger(1))
    return DenseElementsAttr::get(
        type, ArrayRef(reinterpret_cast<const bool *>(dense->data), count));
  return DenseElementsAttr::getFromRawBuffer(
      type, ArrayRef(reinterpret_cast<const char *>(dense->data),
                     count * getElementBytes(elementType)));
}

bool Array::isSplat() const {
  return !isEmpty() &&
         llvm::equal(shape, strides, [](auto extent, auto stride) {
           return extent == 1 || stride == 0;
         });
}

Expected<Array> Array::toDense() const {
  if (storage && !isSplat() &&
      strides == getRowMajorStrides(elementType, shape))
    return *this;
  Expected<Array> dense = allocate(elementType, shape);
  if (dense)
    dense->assign(*this);
  return dense;
}

Array Array::broadcastTo(ArrayRef<int64_t> target) const {
  Array view = *this;
  for (auto [extent, stride] : llvm::zip_equal(shape, view.strides))
    if (extent == 1)
      stride = 0;
  view.strides.insert(view.strides.begin(), target.size() - shape.size(), 0);
  view.shape.assign(target);
  return view;
}

void Array::assign(const Array &source) const {
  mapElements(*this, source, [](ArrayRef<APInt> x) { return x[0]; });
}
