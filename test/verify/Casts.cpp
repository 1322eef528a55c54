//===- Casts.cpp - Sweeps of the casts to and from floats -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sweep.h"

#include <bit>

using namespace elemops;
using namespace elemops::verify;

namespace {

/// An IEEE format, whose values the oracles see only as bits.
template <typename Storage, int Fraction>
struct Format {
  using Bits = Storage;
  static constexpr int kFraction = Fraction;
  static constexpr uint32_t kSign = 1U << (kWidth<Bits> - 1);
  static constexpr uint32_t kLeadingOne = 1U << Fraction;
  static constexpr uint32_t kInfinity = kSign - kLeadingOne;
  static constexpr int kBias = kInfinity >> (Fraction + 1);
};
using F16 = Format<uint16_t, 10>;
using BF16 = Format<uint16_t, 7>;
using F32 = Format<uint32_t, 23>;

} // namespace

/// Toward zero and saturating, and 0 for NaN. `Bits` is `T` without a sign.
template <typename Float, typename T, typename Bits>
static Bits truncate(uint32_t bits) {
  using Wide = std::conditional_t<sizeof(T) < 4, uint32_t, Bits>;
  constexpr int kDigits = kWidth<T> - kIsSigned<T>;
  constexpr Bits kMax = Bits(-1) >> kIsSigned<T>;
  bool isNegative = bits & Float::kSign;
  uint32_t magnitude = bits & ~Float::kSign;
  int exponent = int(magnitude >> Float::kFraction) - Float::kBias;
  if (magnitude > Float::kInfinity || exponent < 0)
    return 0;
  if (isNegative && !kIsSigned<T>)
    return 0;
  if (magnitude == Float::kInfinity || exponent >= kDigits)
    return isNegative ? Bits(~kMax) : kMax;
  Wide digits = magnitude % Float::kLeadingOne + Float::kLeadingOne;
  Wide whole = exponent < Float::kFraction
                   ? digits >> (Float::kFraction - exponent)
                   : digits << (exponent - Float::kFraction);
  return isNegative ? 0 - whole : whole;
}

/// To the nearest, with ties to even.
template <typename Float, typename T>
static uint32_t roundTo(T value) {
  uint32_t magnitude = value < 0 ? 0 - uint32_t(value) : value;
  if (magnitude == 0)
    return 0;
  int zeros = std::countl_zero(magnitude), exponent = 31 - zeros;
  uint32_t digits = magnitude << zeros >> (31 - Float::kFraction);
  uint32_t lost = magnitude << zeros << (Float::kFraction + 1);
  constexpr uint32_t kHalf = 1U << 31;
  digits += lost > kHalf || (lost == kHalf && digits % 2);
  // A carry out of the fraction goes on into the exponent.
  uint32_t bits = ((exponent + Float::kBias) << Float::kFraction) +
                  (digits - Float::kLeadingOne);
  return std::min(bits, Float::kInfinity) | (value < 0 ? Float::kSign : 0);
}

namespace {

/// A type to cast to, and its oracle.
struct Destination {
  std::string name;
  std::optional<int> (*findWrong)(const void *from, const void *to);
};

} // namespace

template <typename From, typename To, auto Convert>
static std::optional<int> compare(const void *from, const void *to) {
  return findInRow([=](int i) {
    return To(static_cast<const To *>(to)[i] ^
              Convert(static_cast<const From *>(from)[i]));
  });
}

/// Goes through all values of `From`. Each cast is a program of its own, and so
/// has the vectors that suit its two types.
template <typename From>
static Sweep makeSweep(const std::string &name, StringRef group, uint64_t seed,
                       const std::vector<Destination> &destinations) {
  std::vector<std::string> sources;
  sources.reserve(std::size(destinations));
  for (const Destination &destination : destinations)
    sources.push_back(formatv(R"(
      func.func @cast(%a: tensor<?x{0}>) -> tensor<?x{1}> {{
        %r = elemops.cast %a : (tensor<?x{0}>) -> tensor<?x{1}>
        return %r : tensor<?x{1}>
      })",
                              name, destination.name));
  return {formatv("{0} cast to {1}", name, group),
          (int64_t(1) << kWidth<From>) / kRowInputs,
          [=](int64_t) { return sources; },
          [=](const Row &row) {
            fillRow<From>(row.arguments[0], Random(seed, row.index),
                          [first = uint32_t(row.index * kRowInputs)](int i) {
                            return first + i;
                          });
          },
          [=](const Row &row) -> std::optional<int> {
            for (auto [to, result] : llvm::zip_equal(destinations, row.results))
              if (auto position = to.findWrong(row.arguments[0], result))
                return position;
            return std::nullopt;
          }};
}

template <typename Float>
static Sweep fromFloat(const std::string &name, uint64_t seed) {
  using From = typename Float::Bits;
  constexpr auto isNonzero = [](From bits) {
    return (bits & ~Float::kSign) != 0;
  };
  std::vector<Destination> destinations = {
      {"i1", compare<From, uint8_t, +isNonzero>}};
  auto add = [&]<typename Signed, typename Bits>(Signed, Bits) {
    destinations.push_back(
        {getIntegerName<Signed>(),
         compare<From, Bits, truncate<Float, Signed, Bits>>});
    destinations.push_back({getIntegerName<Bits>(),
                            compare<From, Bits, truncate<Float, Bits, Bits>>});
  };
  add(int8_t(), uint8_t());
  add(int16_t(), uint16_t());
  add(int32_t(), uint32_t());
  add(int64_t(), uint64_t());
  add(__int128_t(), __uint128_t());
  return makeSweep<From>(name, "integers", seed, destinations);
}

template <typename T>
static Sweep fromInteger(uint64_t seed) {
  return makeSweep<T>(getIntegerName<T>(), "floats", seed,
                      {{"f16", compare<T, uint16_t, roundTo<F16, T>>},
                       {"bf16", compare<T, uint16_t, roundTo<BF16, T>>},
                       {"f32", compare<T, uint32_t, roundTo<F32, T>>}});
}

void verify::addCastSweeps(std::vector<Sweep> &sweeps, uint64_t seed) {
  llvm::append_values(sweeps, fromFloat<F16>("f16", seed),
                      fromFloat<BF16>("bf16", seed),
                      fromFloat<F32>("f32", seed), fromInteger<int32_t>(seed),
                      fromInteger<uint32_t>(seed));
}
