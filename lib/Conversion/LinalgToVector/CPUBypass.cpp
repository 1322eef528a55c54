//===- CPUBypass.cpp - Writes large outputs past the caches ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUBypass.h"

#include "CPUTiles.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::elemops;

/// Smaller outputs may stay in the last-level cache, which is faster still.
constexpr int64_t kMinOutputBytes = 24 << 20;
/// A shorter row would not repay the edges that align it, nor the lines at its
/// ends, which take ordinary stores.
constexpr int64_t kLongRowBytes = 8192;
/// A row of whole lines needs no edges, and may be shorter.
constexpr int64_t kMinRowBytes = 1024;
/// A core has few buffers in which to gather such stores into lines. Four
/// outputs that are aligned alike can take longer than with ordinary stores.
constexpr size_t kMaxOutputs = 2;
/// The narrowest vector that such a store takes.
constexpr int64_t kMinStoreBytes = 16;

static int64_t pointBytes(const Stream &stream) {
  return stream.access.step * stream.elementBytes;
}

/// The leaders of the output windows that ascend, and are whole vectors.
static SmallVector<unsigned> findOutputs(const Indexing &indexing) {
  SmallVector<unsigned> found;
  for (auto [id, stream] : llvm::enumerate(indexing.streams))
    if (stream.isOutput && stream.access.ownsWindow() &&
        stream.access.step > 0 &&
        indexing.plan.lanes * pointBytes(stream) % kMinStoreBytes == 0)
      found.push_back(id);
  return found;
}

static Expr isLarge(const Indexing &indexing) {
  int64_t bytes = 0;
  for (unsigned id : findOutputs(indexing))
    bytes += pointBytes(indexing.streams[id]);
  return (indexing.rowCount * indexing.rowLength).ge(kMinOutputBytes / bytes);
}

/// In place, each line has been read anyway, and a load from one that is half
/// written would stall. Inputs in place start within a line of the output, and
/// unsigned distances let one comparison cover both sides of it.
static Expr isApartFromInputs(const Indexing &indexing, const Stream &output) {
  Expr nearest = indexing.index(-1);
  for (const Stream &input : indexing.streams)
    if (!input.isOutput && input.access.ownsWindow())
      nearest = nearest.min(input.phase * input.elementBytes -
                            output.phase * output.elementBytes + kLineBytes);
  return nearest.ge(2 * kLineBytes);
}

bool CacheBypass::suits(const Indexing &indexing) {
  const Plan &plan = indexing.plan;
  size_t count = findOutputs(indexing).size();
  return plan.kind == Plan::Rows && plan.rowSlots == 0 && plan.lanes > 1 &&
         count > 0 && count <= kMaxOutputs;
}

CacheBypass::CacheBypass(const Indexing &indexing, ArrayRef<Expr> row,
                         Expr begin, Expr end)
    : indexing(indexing) {
  auto placeInLine = [&](const Stream &stream, Expr column) {
    return (stream.phase +
            indexing.firstOffset(stream, Slot::edge(row, column))) &
           (kLineBytes / stream.elementBytes - 1);
  };
  SmallVector<unsigned> ids = findOutputs(indexing);
  const Stream &first = indexing.streams[ids.front()];
  Expr length = indexing.rowLength, zero = indexing.index(0);
  Expr rowBytes = length * pointBytes(first);
  Expr isLong = rowBytes.ge(kLongRowBytes);
  Expr isWholeLines =
      rowBytes.ge(kMinRowBytes) & (rowBytes & (kLineBytes - 1)).eq(0);
  Expr isWanted = isLarge(indexing) & (isLong | isWholeLines);

  // The first column at a line: place + head * step = 0, modulo the line.
  ::elemops::layout::StepInverse step(first.access.step);
  Expr head = (placeInLine(first, zero) >> step.shift) * -step.inverse &
              ((kLineBytes / first.elementBytes - 1) >> step.shift);
  head = (isWanted & isLong).select(head, zero);
  alignedBegin = (begin + head).min(length);
  alignedEnd = (end + head).min(length);

  int64_t lanes = indexing.plan.lanes;
  Expr span = alignedEnd.min(length - indexing.plan.tailMargin) - alignedBegin;
  for (unsigned id : ids) {
    const Stream &stream = indexing.streams[id];
    Expr bypasses = isWanted & isApartFromInputs(indexing, stream) &
                    placeInLine(stream, alignedBegin).eq(0);
    if (matchPattern(Value(bypasses), m_Zero()))
      continue;
    // A line that takes both kinds of store is very slow. So stop at the last
    // one that neither an edge nor an overlapping slot writes to.
    int64_t unit = std::max<int64_t>(
        lanes,
        kLineBytes / int64_t(llvm::MinAlign(pointBytes(stream), kLineBytes)));
    Expr points =
        (span & (unit - 1)).eq(0).select(span, (span - lanes) & -unit);
    outputs.emplace_back(id, bypasses.select(alignedBegin + points, zero));
  }
}

void CacheBypass::store(const Slot &slot, SlotValues &values) const {
  for (auto [id, limit] : outputs) {
    const Stream &stream = indexing.streams[id];
    Window window(indexing, id, slot.lanes, indexing.firstOffset(stream, slot));
    Expr elements = window.interleave(values);
    values[id] = {};

    // LLVM makes slow code of a vector of odd length that enters a branch.
    auto length = int64_t(
        llvm::MinAlign(elements.lanes(), kLineBytes / stream.elementBytes));
    SmallVector<std::pair<Value, Value>> pieces;
    for (int64_t first = 0; first < elements.lanes(); first += length)
      pieces.emplace_back(elements.slice(first, length),
                          displace(window.start(), first));
    auto storePieces = [&](bool nontemporal) {
      llvm::Align alignment((nontemporal ? length : 1) * stream.elementBytes);
      for (auto [piece, offset] : pieces)
        vector::StoreOp::create(indexing.builder, piece, stream.buffer, offset,
                                nontemporal, alignment);
    };
    buildIf(
        slot.column.signedLt(limit), [&] { storePieces(true); },
        [&] { storePieces(false); });
  }
}

void CacheBypass::fence(const Indexing &indexing) {
  // On x86 this is a locked instruction, which also drains such stores.
  buildIf(isLarge(indexing), [&] {
    LLVM::FenceOp::create(indexing.builder, LLVM::AtomicOrdering::seq_cst);
  });
}
