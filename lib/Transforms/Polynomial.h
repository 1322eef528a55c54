//===- Polynomial.h - Polynomials over numbered symbols -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_POLYNOMIAL_H
#define ELEMOPS_LIB_TRANSFORMS_POLYNOMIAL_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <optional>

namespace mlir::elemops {

using Symbol = unsigned;

/// A product of symbols, in ascending order.
using Monomial = SmallVector<Symbol, 4>;

/// Returns `whole` without the factors of `part`, if it has them all.
std::optional<Monomial> divideMonomials(const Monomial &whole,
                                        const Monomial &part);

/// A sum of monomials, in a canonical form. Coefficients wrap, as `index` does.
class Polynomial {
public:
  Polynomial(int64_t constant = 0) { add({}, constant); }
  Polynomial(const Monomial &monomial, int64_t coefficient) {
    add(monomial, coefficient);
  }

  /// Iterates over pairs of a monomial and its coefficient, which is not 0.
  auto begin() const { return terms.begin(); }
  auto end() const { return terms.end(); }
  size_t size() const { return terms.size(); }

  std::optional<int64_t> getConstant() const;

  /// Splits off the terms that the single term of `divisor` divides. Returns
  /// their quotient, and the other terms.
  std::pair<Polynomial, Polynomial>
  divideTerms(const Polynomial &divisor) const;

  void add(const Monomial &monomial, int64_t coefficient);
  Polynomial &operator+=(const Polynomial &other);
  Polynomial operator+(const Polynomial &other) const {
    return Polynomial(*this) += other;
  }
  Polynomial operator-(const Polynomial &other) const {
    return *this + other * -1;
  }
  Polynomial operator*(const Polynomial &other) const;

  bool operator==(const Polynomial &other) const = default;
  bool operator<(const Polynomial &other) const { return terms < other.terms; }

private:
  std::map<Monomial, int64_t> terms;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_POLYNOMIAL_H
