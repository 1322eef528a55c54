//===- Overlap.cpp - Whether strided arrays share memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both questions come down to whether sum(step[i] * x[i]) = target has a
// solution with 0 <= x[i] <= limit[i].
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Layout/Overlap.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <numeric>
#include <utility>

using namespace elemops::layout;

namespace {

struct Term {
  int64_t step, limit;
  /// The largest sum, and the gcd, of the terms with smaller steps.
  int64_t reachBelow = 0, gcdBelow = 0;
};
using Terms = llvm::SmallVector<Term, 32>;

/// A depth-first search from the largest step down, which tries only values
/// that leave a remainder that the smaller steps can reach and divide.
class Solver {
public:
  /// Whether `terms` can sum to `target`. Also true once it has given up.
  bool solve(Terms terms, int64_t target);
  Overlap getVerdict(bool solved) const {
    return budget < 0 ? Overlap::Unknown : solved ? Overlap::Yes : Overlap::No;
  }

private:
  bool search(llvm::ArrayRef<Term> terms, int64_t target);

  /// Some tens of milliseconds.
  int64_t budget = 1 << 19;
};

} // namespace

/// The x in [0, modulus) with x * value = 1, given that the two are coprime.
static int64_t invertModulo(int64_t value, int64_t modulus) {
  int64_t x = 0, nextX = 1;
  for (int64_t rest = modulus, nextRest = value % modulus; nextRest != 0;) {
    int64_t quotient = rest / nextRest;
    x = std::exchange(nextX, x - quotient * nextX);
    rest = std::exchange(nextRest, rest % nextRest);
  }
  return llvm::mod(x, modulus);
}

static void sortBySteps(Terms &terms) {
  llvm::sort(terms,
             [](const Term &a, const Term &b) { return a.step < b.step; });
}

bool Solver::solve(Terms terms, int64_t target) {
  // A smaller step absorbs a multiple of itself whose gaps it can fill.
  sortBySteps(terms);
  Terms merged;
  for (const Term &term : terms) {
    if (term.step == 0 || term.limit == 0)
      continue;
    Term *absorber = llvm::find_if(merged, [&](const Term &smaller) {
      return term.step % smaller.step == 0 &&
             term.step / smaller.step <= smaller.limit + 1;
    });
    if (absorber == merged.end())
      merged.push_back(term);
    else
      absorber->limit += term.step / absorber->step * term.limit;
  }

  int64_t reach = 0, gcd = 0;
  for (Term &term : merged) {
    term.reachBelow = std::exchange(reach, reach + term.step * term.limit);
    term.gcdBelow = std::exchange(gcd, std::gcd(gcd, term.step));
  }
  return target >= 0 && search(merged, target);
}

bool Solver::search(llvm::ArrayRef<Term> terms, int64_t target) {
  if (terms.empty())
    return target == 0;
  const Term &term = terms.back();
  int64_t low = std::max<int64_t>(
      0, llvm::divideCeilSigned(target - term.reachBelow, term.step));
  int64_t high = std::min(term.limit, target / term.step);
  int64_t gcd = std::gcd(term.step, term.gcdBelow);
  if (low > high || target % gcd != 0)
    return false;
  if (terms.size() == 1)
    return true;

  // Solve step * x = target modulo gcdBelow.
  int64_t period = term.gcdBelow / gcd;
  auto residue =
      static_cast<int64_t>(static_cast<__int128>(target / gcd) *
                           invertModulo(term.step / gcd, period) % period);
  for (int64_t x = low + llvm::mod(residue - low, period); x <= high;
       x += period)
    if (--budget < 0 || search(terms.drop_back(), target - term.step * x))
      return true;
  return false;
}

static void appendTerms(Terms &terms, const Footprint &array) {
  for (auto [size, stride] : llvm::zip(array.sizes, array.strides))
    if (size > 1)
      terms.push_back({std::abs(stride) * array.elementBytes, size - 1});
}

Overlap elemops::layout::findOverlap(const Footprint &a, const Footprint &b) {
  Span spanA = getSpan(a), spanB = getSpan(b);
  if (!spanA.intersects(spanB))
    return Overlap::No;
  if (a.elementBytes < b.elementBytes)
    return findOverlap(b, a);

  // Walk up from a's lowest element and down from b's highest. Elements are
  // aligned, so the narrower lies wholly inside the wider or outside it. Trying
  // each position in turn keeps a unit step from defeating the gcd test.
  Terms terms;
  appendTerms(terms, a);
  appendTerms(terms, b);
  int64_t distance = spanB.end - b.elementBytes - spanA.begin;
  Solver solver;
  bool solved = false;
  for (int64_t at = 0; at < a.elementBytes && !solved; at += b.elementBytes)
    solved = solver.solve(terms, distance - at);
  return solver.getVerdict(solved);
}

Overlap elemops::layout::findSelfOverlap(const Footprint &array) {
  if (llvm::is_contained(array.sizes, 0))
    return Overlap::No;
  Terms axes;
  appendTerms(axes, array);
  sortBySteps(axes);

  // Let `axis` have the largest step of those where two indices differ. It
  // moves forward by at least one, and the smaller ones move either way.
  Solver solver;
  bool solved = false;
  int64_t reachBelow = 0;
  for (unsigned i = 0; i < axes.size() && !solved; ++i) {
    const Term &axis = axes[i];
    if (axis.step <= reachBelow) {
      Terms moves{Term{axis.step, axis.limit - 1}};
      for (const Term &smaller : llvm::ArrayRef(axes).take_front(i))
        moves.push_back({smaller.step, 2 * smaller.limit});
      solved = solver.solve(moves, reachBelow - axis.step);
    }
    reachBelow += axis.step * axis.limit;
  }
  return solver.getVerdict(solved);
}
