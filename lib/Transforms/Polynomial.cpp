//===- Polynomial.cpp - Polynomials over numbered symbols -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Polynomial.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>

namespace mlir::elemops {

std::optional<Monomial> divideMonomials(const Monomial &whole,
                                        const Monomial &part) {
  if (!std::ranges::includes(whole, part))
    return std::nullopt;
  Monomial rest;
  std::ranges::set_difference(whole, part, std::back_inserter(rest));
  return rest;
}

std::optional<int64_t> Polynomial::getConstant() const {
  if (terms.empty())
    return 0;
  if (terms.size() == 1 && begin()->first.empty())
    return begin()->second;
  return std::nullopt;
}

std::pair<Polynomial, Polynomial>
Polynomial::divideTerms(const Polynomial &divisor) const {
  if (divisor.size() != 1 || divisor.begin()->second < 0)
    return {0, *this};
  const auto &[factors, scale] = *divisor.begin();
  Polynomial quotient, rest;
  for (const auto &[monomial, coefficient] : terms) {
    std::optional<Monomial> left = divideMonomials(monomial, factors);
    if (left && coefficient % scale == 0)
      quotient.add(*left, coefficient / scale);
    else
      rest.add(monomial, coefficient);
  }
  return {quotient, rest};
}

void Polynomial::add(const Monomial &monomial, int64_t coefficient) {
  if (coefficient == 0)
    return;
  auto term = terms.try_emplace(monomial, 0).first;
  llvm::AddOverflow(term->second, coefficient, term->second);
  if (term->second == 0)
    terms.erase(term);
}

Polynomial &Polynomial::operator+=(const Polynomial &other) {
  for (const auto &[monomial, coefficient] : other)
    add(monomial, coefficient);
  return *this;
}

Polynomial Polynomial::operator*(const Polynomial &other) const {
  Polynomial product;
  for (const auto &[lhs, lhsCoefficient] : terms) {
    for (const auto &[rhs, rhsCoefficient] : other) {
      Monomial monomial;
      std::ranges::merge(lhs, rhs, std::back_inserter(monomial));
      int64_t coefficient = 0;
      llvm::MulOverflow(lhsCoefficient, rhsCoefficient, coefficient);
      product.add(monomial, coefficient);
    }
  }
  return product;
}

} // namespace mlir::elemops
