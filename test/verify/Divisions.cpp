//===- Divisions.cpp - Sweeps of the division ops -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Sweep.h"

#include <limits>

using namespace elemops;
using namespace elemops::verify;

namespace {

enum class Divisor { Varying, Uniform, Constant };

/// The results of a program, in order.
enum Result {
  FloorDiv,
  Remainder,
  DivModQuotient,
  DivModRemainder,
  TruncDiv,
  TruncRem,
  CeilDiv,
  NumResults
};

constexpr int64_t kNumWidePairs = 1'000'000'000;

template <typename T>
struct Divisions {
  using Bits = std::make_unsigned_t<T>;
  /// Holds the product of two magnitudes.
  using Wide = std::conditional_t<
      sizeof(T) <= 2, uint32_t,
      std::conditional_t<sizeof(T) == 4, uint64_t, unsigned __int128>>;
  using Limits = std::numeric_limits<T>;
  /// Whether a row can hold every dividend.
  static constexpr bool kIsNarrow = sizeof(T) <= 2;

  static Bits negateIf(bool condition, Bits bits) {
    return condition ? Bits(0 - bits) : bits;
  }
  static Bits magnitude(T value) { return negateIf(value < 0, value); }

  /// Takes the truncated quotient from `get`, proves it by multiplying, and
  /// derives the other results from it. Returns 0 if all are right.
  static Bits findErrors(T a, T b, auto get) {
    bool isNegative = (a < 0) != (b < 0);
    Bits quotient = get(TruncDiv);
    Wide product = Wide(negateIf(isNegative, quotient)) * magnitude(b);
    Bits rest = magnitude(a) - Bits(product);
    Bits errors = product >> kWidth<T>;
    errors |= Bits(product) > magnitude(a) || rest >= magnitude(b);
    if (b == 0) {
      errors = quotient;
      rest = 0;
    }

    Bits truncRem = negateIf(a < 0, rest);
    bool goesDown = rest != 0 && isNegative, goesUp = rest != 0 && !isNegative;
    Bits floor = quotient - goesDown, ceiling = quotient + goesUp;
    Bits remainder = truncRem + (goesDown ? Bits(b) : Bits(0));
    errors |= (get(TruncRem) ^ truncRem) | (get(CeilDiv) ^ ceiling);
    errors |= (get(FloorDiv) ^ floor) | (get(DivModQuotient) ^ floor);
    errors |= (get(Remainder) ^ remainder) | (get(DivModRemainder) ^ remainder);
    return errors;
  }

  static std::optional<int> findWrong(const Row &row, auto getDivisor) {
    const auto *dividends = static_cast<const T *>(row.arguments[0]);
    std::array<const Bits *, NumResults> results;
    for (auto [typed, result] : llvm::zip_equal(results, row.results))
      typed = static_cast<const Bits *>(result);
    return findInRow([=](int i) {
      return findErrors(dividends[i], getDivisor(i),
                        [&](Result result) { return results[result][i]; });
    });
  }

  /// Near a power of two or a limit, or random and of a random length. A table
  /// is quicker than branches that cannot be predicted.
  static T drawValue(Random &random) {
    uint64_t choice = random();
    unsigned shift = choice % kWidth<T>, nudge = (choice >> 8) % 4;
    Bits any = random(), ofLength = any >> shift;
    Bits nearPower = (Bits(1) << shift) + nudge - 2;
    Bits nearLimit = Bits(Limits::max()) + nudge - 1;
    Bits options[] = {any,       ofLength,  ofLength,  ofLength,
                      nearPower, nearPower, nearPower, nearLimit};
    Bits sign = kIsSigned<T> ? 0 - (choice >> 63) : 0;
    return T((options[(choice >> 16) % 8] ^ sign) - sign);
  }

  /// Mostly a multiple of `divisor` or a neighbour of one. A quarter of those
  /// are the last before a limit, where a reciprocal errs most.
  static T drawDividend(Random &random, T divisor) {
    T value = drawValue(random);
    if (divisor == 0)
      return value;
    uint64_t choice = random();
    Bits sign = 0 - Bits(value < 0);
    Bits sizes[] = {magnitude(value), Bits(Bits(Limits::max()) - sign)};
    Bits size = sizes[choice % 4 == 0];
    Bits multiple = ((size - size % magnitude(divisor)) ^ sign) - sign;
    constexpr Bits kSteps[] = {Bits(-1), Bits(-1), Bits(-1), 0, 0, 1, 1, 0};
    unsigned step = (choice >> 8) % 8;
    Bits options[] = {Bits(multiple + kSteps[step]), Bits(value)};
    return T(options[step == 7]);
  }

  static T getConstant(uint64_t seed, int64_t index) {
    constexpr T kFixed[] = {0,
                            1,
                            T(-1),
                            2,
                            T(-2),
                            3,
                            T(-3),
                            5,
                            7,
                            T(-7),
                            10,
                            Limits::max(),
                            Limits::max() - 1,
                            T(Bits(Limits::max()) + 1),
                            T(Bits(Limits::max()) + 2)};
    std::vector<T> constants(std::begin(kFixed), std::end(kFixed));
    for (Random random(seed); std::ssize(constants) <= index;)
      if (T value = drawValue(random); !llvm::is_contained(constants, value))
        constants.push_back(value);
    return constants[index];
  }

  static std::string getSource(Divisor form, T constant) {
    std::string name = getIntegerName<T>();
    std::string array = "tensor<?x" + name + ">";
    std::string divisor =
        form == Divisor::Varying ? array : "tensor<" + name + ">";
    bool isConstant = form == Divisor::Constant;
    std::string definition = formatv("%b = elemops.constant dense<{0}> : {1}",
                                     std::to_string(constant), divisor);
    return formatv(R"(
      func.func @divide(%a: {0}{2}) -> ({0}, {0}, {0}, {0}, {0}, {0}, {0}) {{
        {3}
        %0 = elemops.floordiv %a, %b : ({0}, {1}) -> {0}
        %1 = elemops.remainder %a, %b : ({0}, {1}) -> {0}
        %2, %3 = elemops.divmod %a, %b : ({0}, {1}) -> ({0}, {0})
        %4 = elemops.truncdiv %a, %b : ({0}, {1}) -> {0}
        %5 = elemops.truncrem %a, %b : ({0}, {1}) -> {0}
        %6 = elemops.ceildiv %a, %b : ({0}, {1}) -> {0}
        return %0, %1, %2, %3, %4, %5, %6 : {0}, {0}, {0}, {0}, {0}, {0}, {0}
      })",
                   array, divisor, isConstant ? "" : ", %b: " + divisor,
                   isConstant ? definition : "");
  }

  static void fillVarying(const Row &row, Random random) {
    // Equal generators keep the repeats in pairs.
    Random repeats = random;
    const auto *divisors = static_cast<const T *>(row.arguments[1]);
    // Each row meets each narrow dividend with another divisor.
    fillRow<T>(row.arguments[1], repeats, [&, index = int(row.index)](int i) {
      return kIsNarrow ? T(unsigned(i) * 40503 + index) : drawValue(random);
    });
    fillRow<T>(row.arguments[0], repeats, [&](int i) {
      return kIsNarrow ? T(i) : drawDividend(random, divisors[i]);
    });
  }

  static void fillDividends(const Row &row, Random random, T divisor) {
    fillRow<T>(row.arguments[0], random, [&](int i) {
      return kIsNarrow ? T(i) : drawDividend(random, divisor);
    });
  }

  static void add(std::vector<Sweep> &sweeps, uint64_t seed) {
    std::string name = getIntegerName<T>() + " division by ";
    int64_t numRows = kIsNarrow ? int64_t(Limits::max()) - Limits::min() + 1
                                : kNumWidePairs / kRowInputs + 1;
    sweeps.push_back(
        {name + "arrays", numRows,
         [](int64_t) { return std::vector{getSource(Divisor::Varying, 0)}; },
         [=](const Row &row) { fillVarying(row, Random(seed, row.index)); },
         [](const Row &row) {
           const auto *divisors = static_cast<const T *>(row.arguments[1]);
           return findWrong(row, [=](int i) { return divisors[i]; });
         }});

    Sweep uniform{
        name + "scalars", kIsNarrow ? numRows : numRows / 4,
        [](int64_t) { return std::vector{getSource(Divisor::Uniform, 0)}; },
        [=](const Row &row) {
          Random random(seed, row.index);
          T divisor = kIsNarrow ? T(row.index) : drawValue(random);
          *static_cast<T *>(row.arguments[1]) = divisor;
          fillDividends(row, random, divisor);
        },
        [](const Row &row) {
          T divisor = *static_cast<const T *>(row.arguments[1]);
          return findWrong(row, [=](int) { return divisor; });
        }};
    sweeps.push_back(uniform);
    uniform.name = name + "host scalars";
    uniform.scalarsOnHost = true;
    sweeps.push_back(uniform);

    sweeps.push_back({name + "constants", sizeof(T) == 2 ? 200 : 32,
                      [=](int64_t row) {
                        return std::vector{getSource(Divisor::Constant,
                                                     getConstant(seed, row))};
                      },
                      [=](const Row &row) {
                        fillDividends(row, Random(seed, row.index),
                                      getConstant(seed, row.index));
                      },
                      [=](const Row &row) {
                        T divisor = getConstant(seed, row.index);
                        return findWrong(row, [=](int) { return divisor; });
                      },
                      /*sourcesVary=*/true});
  }
};

} // namespace

void verify::addDivisionSweeps(std::vector<Sweep> &sweeps, uint64_t seed) {
  [&]<typename... T>(T...) {
    (Divisions<T>::add(sweeps, seed), ...);
  }(int16_t(), uint16_t(), int32_t(), uint32_t(), int64_t(), uint64_t(),
    int8_t(), uint8_t());
}
