//===- RecentCalls.cpp - Repeating a call without planning it -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/RecentCalls.h"

#include <bit>

using namespace elemops;

CallKey::CallKey(const Function &function, const Device *device,
                 CallArrays arrays) {
  if (function.readsAddresses)
    return;
  uint64_t *next = words.data(), mixed = 0;
  auto append = [&](uint64_t word) {
    constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    mixed = (std::rotl(mixed, 32) + word) * kGoldenRatio;
    *next++ = word;
  };
  append(function.serialNumber);
  append(toAddress(device));
  append(arrays.arguments.size());
  for (ArrayRef<Array> group : {arrays.arguments, arrays.results}) {
    for (const Array &array : group) {
      size_t rank = array.getRank();
      if (array.strides.size() != rank ||
          next - words.data() + 2 * rank >= kMaxWords)
        return;
      uint64_t alignment = toAddress(array.data) &
                           (getMoveUnit(array.place.kind != Place::Host) - 1);
      append(uint64_t{static_cast<uint32_t>(array.place.ordinal)} << 32 |
             uint64_t{array.place.kind} << 28 |
             static_cast<uint64_t>(array.type) << 20 | rank << 12 |
             alignment << 2 | uint64_t{!array.data} << 1 | array.readOnly);
      for (size_t axis = 0; axis < rank; ++axis) {
        append(array.shape[axis]);
        append(array.strides[axis]);
      }
    }
  }
  size = next - words.data();
  hash = mixed;
}

void RepeatableCall::record(CallArrays arrays, const BoundLaunch &launch,
                            const std::shared_ptr<const Variant> &variant) {
  this->launch = launch;
  this->variant = variant;
  positions.clear();
  for (size_t index = 0; index < arrays.size(); ++index) {
    layout::Footprint array = getFootprint(arrays[index]);
    positions.push_back({array.address, getSpan(array)});
  }
}

std::shared_ptr<const Variant> RepeatableCall::moveTo(CallArrays arrays) {
  // Arrays can overlap or interleave only where their spans meet. So nothing
  // changes if any two either move together, or were apart and still are.
  std::array<int64_t, CallKey::kMaxWords> shifts;
  for (size_t i = 0; i < positions.size(); ++i) {
    shifts[i] = toAddress(arrays[i].data) - positions[i].address;
    layout::Span bytes = positions[i].bytes;
    for (size_t j = 0; j < i; ++j) {
      layout::Span other = positions[j].bytes;
      if (shifts[i] != shifts[j] &&
          (bytes.intersects(other) ||
           bytes.intersects(other.shifted(shifts[j] - shifts[i]))))
        return nullptr;
    }
  }
  for (auto [position, shift] : llvm::zip_first(positions, shifts))
    position = {position.address + shift, position.bytes.shifted(shift)};
  launch.move({shifts.data(), positions.size()});
  return variant.lock();
}
