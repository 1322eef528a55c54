//===- Plan.h - How a kernel walks its operands ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A kernel works in *slots*: runs of `lanes` neighbouring points along the lane
// axis, computed as vectors. The few points at the ends of a row that fill no
// slot are its *edges*, computed one by one.
//
// The lane axis is the nest's last, unless the plan has several *fields*: then
// a short axis follows it, and each operand is one *stream* per point of that.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LAYOUT_PLAN_H
#define ELEMOPS_LAYOUT_PLAN_H

#include "ElemOps/Layout/Nest.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <cstdint>

namespace elemops::layout {

constexpr int64_t kThreadsPerBlock = 256;

/// The largest lane stride that is read through a window, and so also the
/// longest axis that is unrolled into fields.
constexpr int64_t kMaxStep = 8;

constexpr bool isSmallStep(int64_t stride) {
  return stride != 0 && stride >= -kMaxStep && stride <= kMaxStep;
}

/// Divides by a window's step modulo a power of two, for dividends that have
/// the step's factors of two: `x / step` is `(x >> shift) * inverse`.
struct StepInverse {
  explicit StepInverse(int32_t step);

  int64_t operator()(int64_t x) const {
    return ((x >> shift) & 0xFF) * inverse;
  }

  int64_t shift, inverse;
};

struct Target {
  enum Kind : uint8_t { CPU, GPU } kind;
  /// The width of the widest memory access.
  int32_t vectorBytes;

  static Target gpu() { return {GPU, 16}; }
  static Target cpu(int32_t vectorBytes) { return {CPU, vectorBytes}; }
  /// This machine's CPU.
  static Target host();
  bool isGPU() const { return kind == GPU; }
  bool operator==(const Target &) const = default;
};

/// How a slot reads or writes one stream.
struct Access {
  enum Kind : uint8_t {
    /// One element per lane, wherever the strides put it.
    Strided,
    /// Wide accesses to a run of memory that holds a lane every `step`
    /// elements.
    Window,
    /// Read as windows along the tile axis, and transposed through a buffer.
    Staged,
    /// Moved to or from shared memory a box at a time, and accessed there one
    /// element at a time.
    Boxed,
    /// One element for all lanes.
    Splat,
    /// One element for the whole nest.
    Uniform,
    /// One element for the whole nest, passed by value.
    Immediate,
    /// A loop index, which has no memory.
    Index,
  } kind = Strided;

  int32_t step = 1;
  /// Interleaved streams share the window of the one at the lowest address,
  /// their leader, and lie `field` elements after it. -1 for a leader itself.
  int32_t leader = -1;
  int32_t field = 0;
  /// The width and alignment in bytes of each access to a window. 0 on a CPU,
  /// which needs no alignment.
  int32_t chunkBytes = 0;
  /// The window starts anywhere in a chunk: the chunks that cover it are
  /// loaded, and shifted into place.
  bool shifted = false;
  /// A slot takes several stores, so threads trade them through shared memory
  /// until neighbours write neighbouring addresses.
  bool exchanged = false;
  /// How many loops lead through the operand's runs in a box. A CPU prefetches
  /// the runs if there are any.
  int32_t loops = 0;

  bool hasWindow() const { return kind == Window || kind == Staged; }
  bool hasImage() const { return kind == Boxed || loops > 0; }
  bool ownsWindow() const { return hasWindow() && leader < 0; }
  bool operator==(const Access &) const = default;
};

/// Everything that generated code assumes about a nest. It holds no size,
/// stride or address, so it is also the key under which a kernel is cached.
struct Plan {
  Target target = Target::gpu();
  enum Kind : uint8_t {
    /// Slots lie within rows, the runs along the lane axis.
    Rows,
    /// Slots run on from row to row, as if the nest were one long row. No
    /// row is shorter than a slot.
    Flat,
    /// Rows, taken a tile at a time. Here a row may run through several axes,
    /// which the tile axis precedes.
    Tiles,
    /// A `Box` at a time. On a GPU, a vector's lanes lie in different rows.
    Boxes,
  } kind = Rows;
  unsigned rank = 1;
  int32_t fields = 1;
  int32_t lanes = 1;
  /// Slots per GPU thread, all loaded before any is stored.
  int32_t unroll = 1;
  /// How many times over a GPU thread may do that, to share out the work that
  /// depends only on uniform inputs.
  int32_t rounds = 1;
  /// On a CPU, 1 or 2 if each row takes that many slots, and so needs no loop.
  /// Two may overlap.
  int32_t rowSlots = 0;
  int32_t indexBits = 64;
  /// Whether edges are added at the start of a row to align the first output.
  enum Peel : uint8_t { NoPeel, PeelOnce, PeelEachRow } peel = NoPeel;
  /// Edges that keep windows from reaching past the two ends of a row.
  int32_t headMargin = 0;
  int32_t tailMargin = 0;
  int32_t tileRows = 0;
  int32_t tileColumns = 0;
  /// A tile's rows are numbered through this many axes, up to the tile axis.
  int32_t tileSpan = 1;
  /// Its columns are numbered through this many, up to the lane axis.
  int32_t laneSpan = 1;
  /// The shared memory for a box's images.
  int32_t poolBytes = 0;
  /// The outermost axis of a box that its threads spread over.
  int32_t threadAxis = 0;
  /// One per stream, operand by operand.
  llvm::SmallVector<Access, 8> accesses;

  unsigned laneAxis() const { return rank - (fields > 1 ? 2 : 1); }
  /// The axes from this one to the lane axis are walked as one row.
  unsigned flatAxis() const { return isFlat() ? 0 : laneAxis() + 1 - laneSpan; }
  unsigned tileAxis() const { return flatAxis() - 1; }
  /// How many axes precede those of a tile.
  unsigned outerRank() const { return flatAxis() - tileSpan; }
  /// Of one value for each axis, those for the axes of a row.
  template <typename T>
  llvm::ArrayRef<T> alongRow(const llvm::SmallVectorImpl<T> &values) const {
    return llvm::ArrayRef(values)
        .take_front(laneAxis() + 1)
        .drop_front(flatAxis());
  }
  /// Likewise for the axes that lead from one of a tile's rows to the next.
  template <typename T>
  llvm::ArrayRef<T> acrossRows(const llvm::SmallVectorImpl<T> &values) const {
    return llvm::ArrayRef(values).slice(outerRank(), tileSpan);
  }
  bool isFlat() const { return kind == Flat; }
  bool hasTiles() const { return kind == Tiles; }
  /// A GPU holds a box's operands in shared memory, whereas a CPU's caches do.
  bool hasPool() const { return kind == Boxes && target.isGPU(); }
  bool hasOneRow() const { return flatAxis() == 0; }
  unsigned leaderOf(unsigned stream) const;
  /// How many elements lie from a leader to its last field, both included.
  int32_t groupExtent(unsigned leader) const;
  /// The lanes of a staged stream's windows.
  int32_t stagedLanes(unsigned stream, int64_t elementBytes) const;
  /// The columns staged for a tile: its own, and those that peeling may add.
  int32_t stagedColumns() const {
    return tileColumns + (peel == PeelEachRow ? lanes : 0);
  }
  /// The size of a staged stream's buffer in shared memory, padding included.
  int64_t sharedElements(unsigned stream, int64_t elementBytes) const;
  /// A box with as many numbers as this plan's kernel takes, all unset.
  template <typename Number>
  Box<Number> makeBox() const {
    Box<Number> box;
    box.extents.resize(kind == Boxes ? rank : 0);
    for (const Access &access : accesses)
      if (access.hasImage())
        box.images.push_back({.pitches = box.extents,
                              .loops = decltype(Box<Number>::Image::loops)(
                                  std::clamp<int64_t>(access.loops, 0, rank))});
    return box;
  }
  size_t countBoxNumbers() const;
  /// Whether code can be built from this plan for such operands. It says
  /// nothing of whether the plan suits their strides.
  bool isWellFormed(llvm::ArrayRef<Role> roles,
                    llvm::ArrayRef<int64_t> elementBytes) const;
  bool operator==(const Plan &) const = default;
};

llvm::hash_code hash_value(const Access &access);
llvm::hash_code hash_value(const Plan &plan);

//===----------------------------------------------------------------------===//
// Text form
//===----------------------------------------------------------------------===//

/// The spellings of an enumeration's values.
llvm::ArrayRef<llvm::StringLiteral> spellings(Target::Kind);
llvm::ArrayRef<llvm::StringLiteral> spellings(Access::Kind);
llvm::ArrayRef<llvm::StringLiteral> spellings(Plan::Kind);
llvm::ArrayRef<llvm::StringLiteral> spellings(Plan::Peel);

/// Calls `visit(name, member pointer)` for each `name = value` of the text
/// form.
template <typename Visitor>
void forEachOption(const Access &, Visitor visit) {
  visit("step", &Access::step);
  visit("leader", &Access::leader);
  visit("field", &Access::field);
  visit("chunk", &Access::chunkBytes);
  visit("shifted", &Access::shifted);
  visit("exchanged", &Access::exchanged);
  visit("loops", &Access::loops);
}

template <typename Visitor>
void forEachOption(const Plan &, Visitor visit) {
  visit("rank", &Plan::rank);
  visit("fields", &Plan::fields);
  visit("lanes", &Plan::lanes);
  visit("unroll", &Plan::unroll);
  visit("rounds", &Plan::rounds);
  visit("row_slots", &Plan::rowSlots);
  visit("index", &Plan::indexBits);
  visit("peel", &Plan::peel);
  visit("head", &Plan::headMargin);
  visit("tail", &Plan::tailMargin);
  visit("tile_rows", &Plan::tileRows);
  visit("tile_columns", &Plan::tileColumns);
  visit("tile_span", &Plan::tileSpan);
  visit("lane_span", &Plan::laneSpan);
  visit("pool", &Plan::poolBytes);
  visit("thread_axis", &Plan::threadAxis);
}

/// Prints, leaving out options that have their default values, for example
/// `gpu(16), rows(lanes = 8, index = 32), [splat, window(chunk = 16)]`.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Plan &plan);
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Access &access);

} // namespace elemops::layout

#endif // ELEMOPS_LAYOUT_PLAN_H
