//===- LargeArrays.cpp - Arrays past 32-bit indices -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Verify.h"

#include <atomic>

using namespace elemops;
using namespace elemops::verify;

namespace {

/// An input of the xor, as a view of the one source array.
struct View {
  int64_t offset, rowStride, columnStride;
};

struct Layout {
  const char *name;
  int64_t rows, columns;
  View left, right;
};

} // namespace

/// The size of the source, and at most of the result.
constexpr int64_t kSide = 65'599, kBytes = kSide * kSide + 4096;
constexpr int64_t kPieceBytes = 8 << 20;

/// The source's element at `index`. No power of two is a period of it.
template <typename T>
static T getElement(int64_t index) {
  return T(uint32_t(index + (index >> 29)) * 2654435761U >>
           (32 - 8 * sizeof(T)));
}

/// Calls `visit(first, elements)` on all cores, for pieces of `count` elements.
template <typename T>
static void forEachPiece(const Options &options, int64_t count, auto visit) {
  constexpr int64_t kPiece = kPieceBytes / sizeof(T);
  std::atomic<int64_t> next = 0;
  runOnThreads(options.numJobs, [&] {
    std::vector<T> elements(kPiece);
    for (int64_t first = 0; (first = next.fetch_add(kPiece)) < count;)
      visit(first, llvm::MutableArrayRef(elements).take_front(count - first));
  });
}

template <typename T>
static bool isPieceRight(const Layout &layout, int64_t first,
                         ArrayRef<T> elements) {
  T difference = 0;
  for (int64_t row = first / layout.columns, column = first % layout.columns;
       !elements.empty(); ++row, column = 0) {
    auto read = [=](View view, int64_t i) {
      return getElement<T>(view.offset + row * view.rowStride +
                           (column + i) * view.columnStride);
    };
    ArrayRef<T> run = elements.take_front(layout.columns - column);
    for (int64_t i = 0; i < std::ssize(run); ++i)
      difference |= run[i] ^ read(layout.left, i) ^ read(layout.right, i);
    elements = elements.drop_front(run.size());
  }
  return difference == 0;
}

template <typename T>
static bool check(const Options &options, Device &device, ElementType type,
                  ArrayRef<Layout> layouts) {
  std::string text = formatv(R"(
    func.func @xor(%a: tensor<?x?x{0}>, %b: tensor<?x?x{0}>) -> tensor<?x?x{0}> {{
      %r = elemops.xor %a, %b : tensor<?x?x{0}>
      return %r : tensor<?x?x{0}>
    })",
                             getName(type));
  Program program = must(Program::compile({text, "xor"}));
  Buffer sourceBuffer = must(device.allocate(kBytes));
  Buffer resultBuffer = must(device.allocate(kBytes));
  auto *source = static_cast<T *>(sourceBuffer.get());
  auto *result = static_cast<T *>(resultBuffer.get());
  forEachPiece<T>(options, kBytes / sizeof(T), [&](int64_t first, auto piece) {
    for (int64_t i = 0; i < std::ssize(piece); ++i)
      piece[i] = getElement<T>(first + i);
    must(device.upload(source + first, piece.data(), piece.size() * sizeof(T)));
  });

  bool areAllRight = true;
  for (const Layout &layout : layouts) {
    Dims shape{layout.rows, layout.columns};
    auto describe = [&](View view) {
      return Array{source + view.offset,
                   type,
                   shape,
                   {view.rowStride, view.columnStride},
                   device.getPlace()};
    };
    must(program.call(device, {describe(layout.left), describe(layout.right)},
                      Array::rowMajor(result, type, shape, device.getPlace())));
    std::atomic<bool> isRight = true;
    int64_t count = layout.rows * layout.columns;
    forEachPiece<T>(options, count, [&](int64_t first, auto piece) {
      must(device.download(piece.data(), result + first,
                           piece.size() * sizeof(T)));
      if (!isPieceRight<T>(layout, first, piece))
        isRight = false;
    });
    report(formatv("{0}: {1} {2}: {3:N} elements {4}",
                   getName(device.getKind()), getName(type), layout.name, count,
                   isRight ? "right" : "WRONG"));
    areAllRight &= isRight;
  }
  return areAllRight;
}

bool verify::runLargeArrays(const Options &options) {
  constexpr int64_t kCount = kSide * kSide, kHalf = kSide / 2;
  constexpr int64_t kMany = (kCount + 34) / 35, kFew = kMany / 4;
  constexpr int64_t kFar = (int64_t(1) << 31) + 5;
  constexpr Layout kOfBytes[] = {
      {"dense", 1, kCount, {0, 0, 1}, {1024, 0, 1}},
      {"misaligned and reversed", 1, kCount, {3, 0, 1}, {kCount, 0, -1}},
      {"broadcast", kSide, kSide, {0, 1, 0}, {kCount - kSide, 0, 1}},
      {"transposed", kSide, kSide, {0, kSide, 1}, {0, 1, kSide}},
      {"transposed into short rows", kMany, 35, {0, 35, 1}, {0, 1, kMany}},
      {"with strides above 2^31", 3, 67, {0, kFar, 1}, {2 * kFar, -kFar, 3}}};
  // Fewer than 2^31 elements, in more than 2^32 bytes.
  constexpr Layout kOfWords[] = {
      {"dense", 1, kCount / 4, {0, 0, 1}, {256, 0, 1}},
      {"transposed", kHalf, kHalf, {0, kHalf, 1}, {0, 1, kHalf}},
      {"transposed into short rows", kFew, 35, {0, 35, 1}, {0, 1, kFew}}};
  bool isRight = true;
  for (Device *device : openDevices(options, DeviceKind::CPU)) {
    isRight &= check<uint8_t>(options, *device, ElementType::UI8, kOfBytes);
    isRight &= check<uint32_t>(options, *device, ElementType::UI32, kOfWords);
  }
  return isRight;
}
