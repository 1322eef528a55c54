//===- RecentCalls.cpp - Repeating a call without planning it -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Call/RecentCalls.h"

#include <bit>
#include <cstring>

using namespace elemops;

void RecentCalls::Key::append(uint64_t word) {
  if (size < kMaxWords)
    words[size] = word;
  ++size;
  hash = std::rotl(hash, 7) + word;
}

RecentCalls::Key::Key(const Function &function, const Device &device,
                      CallArrays arrays, bool takesImmediates) {
  append(toAddress(&function));
  append(toAddress(&device));
  append(arrays.arguments.size());
  for (size_t index = 0; index < arrays.size(); ++index) {
    const Array &array = arrays[index];
    append(toAddress(array.data));
    // Ranks too large for their bytes also make the key too long to be used.
    append(std::bit_cast<uint64_t>(std::array<uint8_t, 8>{
        static_cast<uint8_t>(array.type), array.readOnly, array.place.kind,
        static_cast<uint8_t>(array.shape.size()),
        static_cast<uint8_t>(array.strides.size())}));
    append(array.place.ordinal);
    for (int64_t extent : array.shape)
      append(extent);
    for (int64_t stride : array.strides)
      append(stride);
    if (takesImmediates && isHostScalar(array) && array.data) {
      std::array<uint64_t, 2> bits{};
      std::memcpy(bits.data(), array.data, getByteWidth(array.type));
      append(bits[0]);
      append(bits[1]);
    }
  }
}

RecentCalls::Entry &RecentCalls::getEntry(const Key &key) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return entries[key.hash * kGoldenRatio >> (64 - kIndexBits)];
}

void RecentCalls::remember(const Key &key,
                           const std::shared_ptr<const Variant> &variant,
                           ArrayRef<int64_t> values) {
  if (key.size > kMaxWords || values.size() > kMaxWords)
    return;
  Entry &entry = getEntry(key);
  entry.key.assign(key.words.begin(), key.words.begin() + key.size);
  entry.variant = variant;
  entry.values.assign(values.begin(), values.end());
}

RecentCalls::Launch RecentCalls::find(const Key &key) {
  Entry &entry = getEntry(key);
  if (entry.key.size() != key.size ||
      !std::equal(entry.key.begin(), entry.key.end(), key.words.begin()))
    return {};
  return {entry.variant.lock(), entry.values};
}
