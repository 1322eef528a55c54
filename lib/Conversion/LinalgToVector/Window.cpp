//===- Window.cpp - Wide accesses to a run of memory ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Window.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::elemops;

Value mlir::elemops::toSubscript(Expr offset) {
  return offset.resize(offset.getBuilder().getIndexType());
}

/// Stated, because LLVM's default for `i64` and `i128` is 4 bytes.
static llvm::Align elementAlignment(Value buffer) {
  return llvm::Align(getElementTypeOrSelf(buffer).getIntOrFloatBitWidth() / 8);
}

Expr mlir::elemops::displace(Expr offset, int64_t displacement) {
  return offset.wrap(toSubscript(offset)) + displacement;
}

Expr mlir::elemops::loadRun(Value buffer, Expr offset, int64_t count,
                            int64_t alignment) {
  ImplicitLocOpBuilder &builder = offset.getBuilder();
  Value subscript = toSubscript(offset);
  if (count == 1)
    return offset.wrap(memref::LoadOp::create(builder, buffer, subscript,
                                              /*nontemporal=*/false,
                                              elementAlignment(buffer)));
  return offset.wrap(vector::LoadOp::create(
      builder, VectorType::get(count, getElementTypeOrSelf(buffer)), buffer,
      subscript, /*nontemporal=*/false, llvm::MaybeAlign(alignment)));
}

void mlir::elemops::storeRun(Expr value, Value buffer, Expr offset,
                             int64_t alignment) {
  ImplicitLocOpBuilder &builder = offset.getBuilder();
  Value subscript = toSubscript(offset);
  if (value.isVector())
    vector::StoreOp::create(builder, value, buffer, subscript,
                            /*nontemporal=*/false, llvm::MaybeAlign(alignment));
  else
    memref::StoreOp::create(builder, value, buffer, subscript,
                            /*nontemporal=*/false, elementAlignment(buffer));
}

Expr mlir::elemops::gather(Value buffer, Expr offsets) {
  return Expr::concat(
      llvm::map_to_vector(llvm::seq(offsets.lanes()), [&](int64_t lane) {
        return loadRun(buffer, offsets.lane(lane), 1);
      }));
}

void mlir::elemops::scatter(Expr values, Value buffer, Expr offsets) {
  for (int64_t lane : llvm::seq(offsets.lanes()))
    storeRun(values.lane(lane), buffer, offsets.lane(lane));
}

Window::Window(const Indexing &indexing, unsigned leader, int64_t lanes,
               Expr firstOffset)
    : plan(indexing.plan), streams(indexing.streams), stream(streams[leader]),
      leader(leader), lanes(lanes), offset(firstOffset - position(0, 0)),
      shift(stream.access.shifted ? (offset + stream.phase) & (chunkSize() - 1)
                                  : offset.literal(0)) {}

int64_t Window::chunkSize() const {
  int64_t bytes = stream.access.chunkBytes;
  return bytes ? bytes / stream.elementBytes : size();
}

int64_t Window::position(int64_t lane, int64_t field) const {
  int64_t step = stream.access.step;
  int64_t first = step > 0 ? 0 : size() - plan.groupExtent(leader);
  return first + lane * step + field;
}

Expr Window::isInBounds() const {
  Expr first = offset - shift;
  return first.signedGe(stream.begin) &
         stream.end.signedGe(first + chunkCount() * chunkSize());
}

SmallVector<Expr> Window::load() const {
  Expr first = offset - shift;
  return llvm::map_to_vector(llvm::seq(chunkCount()), [&](int64_t chunk) {
    return loadRun(stream.buffer, displace(first, chunk * chunkSize()),
                   chunkSize(), stream.access.chunkBytes);
  });
}

SmallVector<Expr> Window::zeros() const {
  Expr zero = Expr::constant(offset.getBuilder(), stream.elementType, 0);
  return SmallVector<Expr>(chunkCount(), zero.splat(chunkSize()));
}

Expr Window::assemble(ArrayRef<Expr> chunks) const {
  if (!stream.access.shifted)
    return Expr::concat(chunks);

  // Registers cannot be indexed, so the shift is a select for each of its high
  // bits, and a funnel shift for what remains within a word.
  Type i32 = offset.getBuilder().getI32Type();
  SmallVector<Expr> words;
  for (Expr chunk : chunks) {
    Expr chunkWords = chunk.reinterpret(i32);
    for (int64_t word = 0; word < chunkWords.lanes(); ++word)
      words.push_back(chunkWords.lane(word));
  }
  Expr bytes = shift.resize(i32) * stream.elementBytes;
  for (int64_t distance = stream.access.chunkBytes / 8; distance > 0;
       distance /= 2) {
    Expr isSet = (bytes & (4 * distance)).ne(0);
    for (size_t i = 0; i + distance < words.size(); ++i)
      words[i] = isSet.select(words[i + distance], words[i]);
    words.pop_back_n(distance);
  }
  if (stream.elementBytes < 4) {
    Expr bits = ((bytes & 3) * 8).resize(64);
    for (size_t i = 0; i + 1 < words.size(); ++i)
      words[i] = ((words[i + 1].resize(64) << 32 | words[i].resize(64)) >> bits)
                     .resize(i32);
  }
  words.pop_back();
  return Expr::concat(words).reinterpret(stream.elementType);
}

void Window::deinterleave(Expr elements, MutableArrayRef<Expr> values) const {
  for (auto [id, access] : llvm::enumerate(plan.accesses)) {
    if (plan.leaderOf(id) != leader)
      continue;
    auto positions = llvm::map_to_vector(llvm::seq(lanes), [&](int64_t lane) {
      return position(lane, access.field);
    });
    // Streams that share a window have one width, but may differ in type.
    values[id] = elements.pick(positions).reinterpret(streams[id].elementType);
  }
}

Expr Window::interleave(ArrayRef<Expr> values) const {
  SmallVector<Expr> fields(std::abs(stream.access.step));
  for (auto [id, access] : llvm::enumerate(plan.accesses))
    if (plan.leaderOf(id) == leader)
      fields[access.field] = values[id].reinterpret(stream.elementType);
  SmallVector<int64_t> mask(size());
  for (int64_t source : llvm::seq(size()))
    mask[position(source % lanes, source / lanes)] = source;
  return Expr::concat(fields).pick(mask);
}

void Window::store(Expr elements) const {
  for (int64_t first = 0; first < size(); first += chunkSize())
    storeRun(elements.slice(first, chunkSize()), stream.buffer,
             displace(offset, first), stream.access.chunkBytes);
}
