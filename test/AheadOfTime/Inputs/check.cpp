//===- check.cpp - Calls code compiled ahead of time ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs the functions of kernels.mlir on seeded random views of one arena, and
// compares the whole arena with what plain loops make of it. With ON_GPU
// defined the arena is in a GPU's memory.
//
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string_view>
#include <vector>

namespace {
/// MLIR's memref descriptor.
template <typename T, int Rank = 2>
struct MemRef {
  T *allocated, *aligned;
  int64_t offset;
  std::array<int64_t, Rank> sizes, strides;
};
} // namespace

using Ints = MemRef<int32_t>;
using Shorts = MemRef<int16_t>;
using Bools = MemRef<uint8_t>;
using Shape = std::array<int64_t, 2>;

extern "C" {
void _mlir_ciface_floordiv(Shorts *, Shorts *, Shorts *);
void _mlir_ciface_swap(Ints *, Ints *);
void _mlir_ciface_add_transpose(Ints *);
void _mlir_ciface_mask(MemRef<int32_t, 3> *, Bools *, Ints *);
void _mlir_ciface_accumulate_thrice(Ints *, Ints *);
int32_t _mlir_ciface_first_complement(Ints *);
void _mlir_ciface_reverse_axes(MemRef<int16_t, 4> *, MemRef<int16_t, 4> *);
void _mlir_ciface_reverse_padded_axes(MemRef<int16_t, 4> *,
                                      MemRef<int16_t, 4> *);

void *mgpuMemAlloc(uint64_t bytes, void *stream, bool isHostShared);
void mgpuMemFree(void *data, void *stream);
void mgpuMemcpy(void *to, const void *from, size_t bytes, void *stream);
void mgpuStreamSynchronize(void *stream);
}

#ifdef ON_GPU
static void *allocate(size_t bytes) {
  return mgpuMemAlloc(bytes, nullptr, false);
}
static void release(void *data) { mgpuMemFree(data, nullptr); }
static void copy(void *to, const void *from, size_t bytes) {
  mgpuMemcpy(to, from, bytes, nullptr);
  mgpuStreamSynchronize(nullptr);
}
#else
static void *allocate(size_t bytes) { return std::aligned_alloc(256, bytes); }
static void release(void *data) { std::free(data); }
static void copy(void *to, const void *from, size_t bytes) {
  std::memcpy(to, from, bytes);
}
#endif

namespace {

/// Each is large enough for any view.
constexpr int64_t kSlotBytes = 1 << 17, kSlots = 3;

class Case {
public:
  Case(unsigned seed, void *arena, const std::vector<uint8_t> &before)
      : random(seed), arena(arena), before(before), expected(before) {
    copy(arena, before.data(), before.size());
  }

  bool floorDiv();
  bool swap();
  bool addTranspose();
  bool mask();
  bool accumulateThrice();
  bool firstComplement();
  bool reverseAxes() { return reverse(_mlir_ciface_reverse_axes, 37); }
  bool reversePaddedAxes() {
    return reverse(_mlir_ciface_reverse_padded_axes, 37 + below(2));
  }

private:
  bool reverse(decltype(_mlir_ciface_reverse_axes) *function, int64_t pitch);

  int64_t below(int64_t limit) { return int64_t(random() % limit); }
  bool oneIn(int64_t count) { return below(count) == 0; }

  Shape pickShape() {
    constexpr int64_t extents[] = {0, 1, 2, 3, 8, 16, 17, 31, 32, 48, 64, 64};
    return {extents[below(std::size(extents))],
            extents[below(std::size(extents))]};
  }

  /// Dense and aligned, or else any of transposed, padded, stepped, reversed
  /// and misaligned.
  template <typename T>
  MemRef<T> pickView(Shape sizes, int64_t slot) {
    T *base = static_cast<T *>(arena) + slot * kSlotBytes / sizeof(T);
    MemRef<T> view{base, base, 0, sizes, {sizes[1], 1}};
    if (oneIn(3))
      return view;
    int inner = oneIn(3) ? 0 : 1;
    view.strides[inner] = oneIn(3) ? 1 + below(3) : 1;
    view.strides[1 - inner] =
        view.strides[inner] * sizes[inner] + (oneIn(3) ? below(17) : 0);
    for (int axis : {0, 1}) {
      if (sizes[axis] == 0 || !oneIn(6))
        continue;
      view.offset += (sizes[axis] - 1) * view.strides[axis];
      view.strides[axis] *= -1;
    }
    view.offset += oneIn(2) ? below(17) : 0;
    view.aligned += oneIn(4) ? below(17) : 0;
    return view;
  }

  /// May also broadcast, by an extent of 1 or by a stride of 0.
  template <typename T>
  MemRef<T> pickInput(Shape sizes, int64_t slot) {
    MemRef<T> view = pickView<T>(sizes, slot);
    for (int axis : {0, 1}) {
      if (oneIn(8))
        view.sizes[axis] = 1;
      else if (oneIn(8))
        view.strides[axis] = 0;
    }
    return view;
  }

  /// May also be `output` itself, or overlap it.
  template <typename T>
  MemRef<T> pickInput(const MemRef<T> &output, int64_t slot) {
    return oneIn(8) ? output : pickInput<T>(output.sizes, oneIn(4) ? 0 : slot);
  }

  template <typename T>
  int64_t locate(const MemRef<T> &view, Shape index) const {
    T *element = view.aligned + view.offset;
    for (int axis : {0, 1})
      element += view.sizes[axis] == 1 ? 0 : index[axis] * view.strides[axis];
    return (element - static_cast<T *>(arena)) * sizeof(T);
  }
  template <typename T>
  int64_t read(const MemRef<T> &view, Shape index) const {
    T value;
    std::memcpy(&value, &before[locate(view, index)], sizeof(T));
    return value;
  }
  template <typename T>
  void expect(const MemRef<T> &view, Shape index, int64_t value) {
    auto wrapped = static_cast<T>(value);
    std::memcpy(&expected[locate(view, index)], &wrapped, sizeof(T));
  }

  static std::vector<Shape> getIndices(Shape shape) {
    std::vector<Shape> indices;
    for (int64_t i = 0; i < shape[0] * shape[1]; ++i)
      indices.push_back({i / shape[1], i % shape[1]});
    return indices;
  }

  template <typename T>
  static bool holds(const void *data, const std::vector<T> &wanted) {
    std::vector<T> actual(wanted.size());
    if (!wanted.empty())
      copy(actual.data(), data, wanted.size() * sizeof(T));
    return actual == wanted;
  }

  std::mt19937 random;
  void *arena;
  const std::vector<uint8_t> &before;
  std::vector<uint8_t> expected;
};

bool Case::floorDiv() {
  Shorts out = pickView<int16_t>(pickShape(), 0);
  Shorts a = pickInput(out, 1), b = pickInput(out, 2);
  for (Shape index : getIndices(out.sizes)) {
    int64_t x = read(a, index), y = read(b, index);
    expect(out, index, y == 0 ? 0 : x / y - (x % y != 0 && (x < 0) != (y < 0)));
  }
  _mlir_ciface_floordiv(&a, &b, &out);
  return holds(arena, expected);
}

bool Case::swap() {
  Ints a = pickView<int32_t>(pickShape(), 0);
  Ints b = pickView<int32_t>(a.sizes, 1);
  // Look for a layout that fills gaps of the first.
  std::vector<Shape> indices = getIndices(a.sizes);
  std::vector<bool> isTaken(before.size());
  for (Shape index : indices)
    isTaken[locate(a, index)] = true;
  for (int attempt = 0; attempt < 20; ++attempt) {
    Ints other = pickView<int32_t>(a.sizes, 0);
    if (std::none_of(indices.begin(), indices.end(), [&](Shape index) {
          return isTaken[locate(other, index)];
        }))
      b = other;
  }

  for (Shape index : indices) {
    expect(a, index, read(b, index));
    expect(b, index, read(a, index));
  }
  _mlir_ciface_swap(&a, &b);
  return holds(arena, expected);
}

bool Case::addTranspose() {
  int64_t size = pickShape()[0];
  Ints a = pickView<int32_t>({size, size}, 0);
  // Neither axis steps over the other, yet the elements are distinct.
  if (oneIn(8))
    a = {a.allocated, a.aligned, 0, a.sizes, {size, size + 1}};
  for (Shape index : getIndices(a.sizes))
    expect(a, index, read(a, index) + read(a, {index[1], index[0]}));
  _mlir_ciface_add_transpose(&a);
  return holds(arena, expected);
}

bool Case::mask() {
  Ints a = pickView<int32_t>(pickShape(), 0);
  Bools keep = pickInput<uint8_t>(a.sizes, 1);
  std::vector<int32_t> wanted;
  for (Shape index : getIndices(a.sizes))
    for (int32_t fallback : {10, 20, 30})
      wanted.push_back(read(keep, index) ? int32_t(read(a, index)) : fallback);

  MemRef<int32_t, 3> result{};
  _mlir_ciface_mask(&result, &keep, &a);
  bool isRight =
      result.sizes == std::array{a.sizes[0], a.sizes[1], int64_t(3)} &&
      holds(result.aligned, wanted) && holds(arena, expected);
  release(result.allocated);
  return isRight;
}

bool Case::accumulateThrice() {
  Ints sum = pickView<int32_t>(pickShape(), 0), a = pickInput(sum, 1);
  for (Shape index : getIndices(sum.sizes))
    expect(sum, index, read(sum, index) + 3 * read(a, index));
  _mlir_ciface_accumulate_thrice(&a, &sum);
  return holds(arena, expected);
}

bool Case::firstComplement() {
  Ints a = pickView<int32_t>({1 + below(64), 1 + below(64)}, 0);
  return _mlir_ciface_first_complement(&a) == ~read(a, {0, 0});
}

bool Case::reverse(decltype(_mlir_ciface_reverse_axes) *function,
                   int64_t pitch) {
  int16_t *start = static_cast<int16_t *>(arena) + below(100);
  MemRef<int16_t, 4> a{start,
                       start,
                       0,
                       {5, 11, 23, 37},
                       {11 * 23 * pitch, 23 * pitch, pitch, 1}};
  Shorts flat{start, start, 0, {1, 5 * a.strides[0]}, {0, 1}};
  std::vector<int16_t> wanted;
  for (Shape inner : getIndices({37, 23}))
    for (Shape outer : getIndices({11, 5}))
      wanted.push_back(int16_t(
          read(flat, {0, outer[1] * a.strides[0] + outer[0] * a.strides[1] +
                             inner[1] * a.strides[2] + inner[0]})));

  MemRef<int16_t, 4> result{};
  function(&result, &a);
  bool isRight = holds(result.aligned, wanted) && holds(arena, expected);
  release(result.allocated);
  return isRight;
}

} // namespace

/// Stores to arrays that share one element, which has to stop the program.
static void storeToOverlap(std::string_view kind, int32_t *base) {
  Ints a{base, base, 0, {4, 4}, {4, 1}}, b = a;
  b.offset = kind == "pair" ? 15 : 100;
  if (kind == "self")
    b.strides = {3, 2};
  _mlir_ciface_swap(&a, &b);
}

/// Takes a number of cases for each function, or `pair` or `self`.
int main(int argc, char **argv) {
  // A failed assertion prints its message, and then does not flush it.
  std::setbuf(stdout, nullptr);
  void *arena = allocate(kSlots * kSlotBytes);
  unsigned count = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 200;
  if (count == 0)
    storeToOverlap(argv[1], static_cast<int32_t *>(arena));

  std::mt19937 random(count);
  std::vector<uint8_t> contents(kSlots * kSlotBytes);
  for (uint8_t &byte : contents)
    byte = random() % 4 == 0 ? 0 : random();

  const std::pair<const char *, bool (Case::*)()> checks[] = {
      {"floordiv", &Case::floorDiv},
      {"swap", &Case::swap},
      {"add_transpose", &Case::addTranspose},
      {"mask", &Case::mask},
      {"accumulate_thrice", &Case::accumulateThrice},
      {"first_complement", &Case::firstComplement},
      {"reverse_axes", &Case::reverseAxes},
      {"reverse_padded_axes", &Case::reversePaddedAxes}};
  unsigned wrong = 0;
  for (auto [name, check] : checks) {
    for (unsigned seed = 0; seed < count; ++seed) {
      if ((Case(seed, arena, contents).*check)())
        continue;
      std::printf("%s is wrong for seed %u\n", name, seed);
      ++wrong;
    }
  }
  release(arena);
  std::printf("%u of %zu cases are wrong\n", wrong, count * std::size(checks));
  return wrong > 0;
}
