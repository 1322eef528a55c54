//===- NpyFiles.cpp - Arrays to and from .npy files -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NpyFiles.h"

#include "Npy.h"
#include "OutputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <algorithm>

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

static NpyType getNpyType(ElementType type) {
  auto width = static_cast<unsigned>(getByteWidth(type));
  if (type == ElementType::I1)
    return {'b', width};
  if (type == ElementType::BF16 || width > sizeof(int64_t))
    return {'V', width};
  if (isFloat(type))
    return {'f', width};
  return {isSigned(type) ? 'i' : 'u', width};
}

Expected<OwnedArray> runner::readNpy(StringRef path, ElementType type) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> buffer = MemoryBuffer::getFileOrSTDIN(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!buffer)
    return errorCodeToError(buffer.getError());
  Expected<NpyFile> file = parseNpy((*buffer)->getBuffer());
  if (!file)
    return file.takeError();
  const NpyHeader &header = file->header;
  if (header.type != getNpyType(type))
    return createStringError(formatv(
        "the file holds {0}, but the function takes {1}, which is NumPy's {2}",
        header.type.getName(), getName(type), getNpyType(type).getName()));

  auto *data = const_cast<char *>(file->data.data());
  Array inFile =
      header.isFortranOrder
          ? transpose(Array::rowMajor(data, type, Dims(reverse(header.shape))))
          : Array::rowMajor(data, type, header.shape);
  inFile.readOnly = true;
  int64_t width = getByteWidth(type);
  if (!header.isBigEndian && isAddrAligned(Align(width), data))
    return OwnedArray{inFile, std::move(*buffer)};

  Expected<OwnedArray> array = allocateLike(inFile, getHost());
  if (!array)
    return array;
  auto *target = static_cast<char *>(array->data);
  if (!header.isBigEndian)
    copy(file->data, target);
  else
    for (size_t at = 0; at < file->data.size(); at += width)
      std::reverse_copy(data + at, data + at + width, target + at);
  return array;
}

static Error writeNpy(raw_ostream &os, const Array &array) {
  bool isFortranOrder = !isRowMajor(array);
  if (isFortranOrder && !isRowMajor(transpose(array))) {
    Expected<OwnedArray> dense = allocateLike(
        Array::rowMajor(nullptr, array.type, array.shape), getHost());
    if (!dense)
      return dense.takeError();
    copyElements(array, *dense);
    return writeNpy(os, *dense);
  }
  os << formatNpyHeader({getNpyType(array.type),
                         SmallVector<int64_t>(ArrayRef(array.shape)),
                         isFortranOrder});
  os.write(static_cast<const char *>(array.data), array.getSpan().size());
  return Error::success();
}

Error runner::writeNpyFiles(ArrayRef<OwnedArray> arrays,
                            ArrayRef<std::string> paths) {
  auto cannotWrite = [](StringRef path, Error error) {
    return createStringError("cannot write '" + path +
                             "': " + toString(std::move(error)));
  };

  std::vector<OutputFile> files(paths.size());
  StringSet<> destinations;
  for (auto [array, path, file] : zip_equal(arrays, paths, files)) {
    if (Error error = file.write(
            path, [&](raw_ostream &os) { return writeNpy(os, array); }))
      return cannotWrite(path, std::move(error));
    if (file.isPending() && !destinations.insert(file.getDestination()).second)
      return cannotWrite(path, createStringError("two outputs name this file"));
  }
  for (auto [path, file] : zip_equal(paths, files))
    if (Error error = file.commit())
      return cannotWrite(path, std::move(error));
  return Error::success();
}
