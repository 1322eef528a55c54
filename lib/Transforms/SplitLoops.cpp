//===- SplitLoops.cpp - Loops in place of divisions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelBuilder.h"

#include "ElemOps/Transforms/Passes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_SPLITLOOPSPASS
#include "ElemOps/Transforms/Passes.h.inc"

namespace {

using Meaning = IndexAlgebra::Meaning;

/// How many splits of one kernel may each keep a fallback.
constexpr unsigned kMaxVersions = 3;
constexpr size_t kMaxLoops = 32;

/// Writes the index of `axis` as `outer * factor + inner`.
struct Split {
  size_t axis;
  Polynomial extent;
  Polynomial factor;
  /// Extents that must not be 1, or the index would be broadcast away.
  SmallVector<Value> notOne;

  /// The outer loop's extent, if `extent` is known to be a multiple.
  std::optional<Polynomial> getOuterExtent() const {
    auto [quotient, rest] = extent.divideTerms(factor);
    return rest == 0 ? std::optional(quotient) : std::nullopt;
  }
  bool isUnconditional() const { return notOne.empty() && getOuterExtent(); }
};

class LoopSplitter {
public:
  explicit LoopSplitter(IndexAlgebra &algebra) : algebra(algebra) {}

  /// Splits the loops of `kernel` for as long as that removes divisions.
  void split(linalg::GenericOp kernel, unsigned versionsLeft = kMaxVersions);

private:
  SetVector<Symbol> getQuotients(linalg::GenericOp kernel,
                                 ArrayRef<Polynomial> point);
  std::optional<Split> propose(const Monomial &monomial, int64_t coefficient,
                               const Polynomial &divisor,
                               ArrayRef<Polynomial> loops);
  std::optional<Split> choose(linalg::GenericOp kernel, const Indices &loops,
                              bool mayVersion);

  /// Returns the new loops, and the old indices in terms of them.
  std::pair<Indices, Indices> substitute(const Split &split, Indices loops,
                                         const Polynomial &outerExtent);

  IndexAlgebra &algebra;
};

SetVector<Symbol> LoopSplitter::getQuotients(linalg::GenericOp kernel,
                                             ArrayRef<Polynomial> point) {
  SetVector<Symbol> quotients;
  IndexAlgebra::Evaluation indices(algebra, kernel, point);
  for (Operation &op : *kernel.getBody())
    if (isa<arith::DivUIOp, arith::RemUIOp>(op) &&
        op.getResult(0).getType().isIndex())
      for (const auto &term : indices[Value(op.getResult(0))])
        for (Symbol symbol : term.first)
          if (algebra.getMeaning(symbol).kind == Meaning::Kind::Quotient)
            quotients.insert(symbol);
  return quotients;
}

/// The split that makes the outer part of a term a multiple of `divisor`.
std::optional<Split> LoopSplitter::propose(const Monomial &monomial,
                                           int64_t coefficient,
                                           const Polynomial &divisor,
                                           ArrayRef<Polynomial> loops) {
  auto [invariant, varying] = algebra.separate(monomial);
  const auto *loop = llvm::find(loops, Polynomial(varying, 1));
  if (loop == loops.end() || coefficient == std::numeric_limits<int64_t>::min())
    return std::nullopt;

  Split split{static_cast<size_t>(loop - loops.begin()),
              algebra.getMeaning(varying.front()).bound};
  Monomial step;
  for (Symbol symbol : invariant) {
    const Meaning &meaning = algebra.getMeaning(symbol);
    if (meaning.kind == Meaning::Kind::NotOne)
      split.notOne.push_back(meaning.value);
    else
      step.push_back(symbol);
  }
  auto [factor, rest] = divisor.divideTerms({step, std::abs(coefficient)});
  split.factor = factor;
  if (rest != 0 || (factor == 1 && split.notOne.empty()))
    return std::nullopt;
  if (split.extent.getConstant() && factor.getConstant() &&
      !split.getOuterExtent())
    return std::nullopt;
  return split;
}

std::pair<Indices, Indices>
LoopSplitter::substitute(const Split &split, Indices loops,
                         const Polynomial &outerExtent) {
  Polynomial outer = algebra.createLoop(outerExtent);
  Polynomial inner = algebra.createLoop(split.factor);
  Indices point = loops;
  point[split.axis] = outer * split.factor + inner;
  loops[split.axis] = inner;
  loops.insert(loops.begin() + split.axis, outer);
  return {loops, point};
}

std::optional<Split> LoopSplitter::choose(linalg::GenericOp kernel,
                                          const Indices &loops,
                                          bool mayVersion) {
  // Each trial evaluates the whole body, so their number is bounded.
  constexpr size_t kMaxQuotientsTried = 16;
  SetVector<Symbol> quotients = getQuotients(kernel, loops);
  std::optional<Split> conditional;
  for (Symbol symbol : quotients.getArrayRef().take_front(kMaxQuotientsTried)) {
    const Meaning &quotient = algebra.getMeaning(symbol);
    for (const auto &[monomial, coefficient] : quotient.dividend) {
      std::optional<Split> split =
          propose(monomial, coefficient, quotient.bound, loops);
      if (!split || (!split->isUnconditional() && (conditional || !mayVersion)))
        continue;
      llvm::SaveAndRestore assume(algebra.assumedNotOne, split->notOne);
      // If the outer extent is not known yet, the whole one bounds it.
      Polynomial outer = split->getOuterExtent().value_or(split->extent);
      if (getQuotients(kernel, substitute(*split, loops, outer).second)
              .size() >= quotients.size())
        continue;
      if (split->isUnconditional())
        return split;
      conditional = split;
    }
  }
  return conditional;
}

void LoopSplitter::split(linalg::GenericOp kernel, unsigned versionsLeft) {
  if (kernel.getBody()->getOps<arith::DivUIOp>().empty() ||
      kernel.getNumLoops() >= kMaxLoops)
    return;
  Indices loops = algebra.createLoops(kernel.getOutputs());
  std::optional<Split> chosen = choose(kernel, loops, versionsLeft > 0);
  if (!chosen)
    return;

  FoldingBuilder b(kernel.getLoc(), kernel);
  Expr applies = b.boolean(true);
  for (Value extent : chosen->notOne)
    applies = applies & b(extent).ne(1);
  std::optional<Polynomial> outerExtent = chosen->getOuterExtent();
  if (!outerExtent) {
    Expr extent = b(algebra.createInvariant(b, chosen->extent));
    Expr factor = b(algebra.createInvariant(b, chosen->factor));
    Expr outer = extent / factor.signedMax(1);
    applies = applies & (outer * factor).eq(extent);
    outerExtent = algebra.getInvariant(Value(outer));
  }

  linalg::GenericOp improved;
  buildIf(
      applies,
      [&] {
        llvm::SaveAndRestore assume(algebra.assumedNotOne, chosen->notOne);
        auto [newLoops, point] = substitute(*chosen, loops, *outerExtent);
        KernelBuilder builder(algebra, b, newLoops);
        builder.inlineKernel(kernel, point);
        improved = builder.finish();
      },
      [&] { b.clone(*kernel); });
  kernel.erase();
  if (improved)
    split(improved, versionsLeft - !chosen->isUnconditional());
}

struct SplitLoopsPass : impl::SplitLoopsPassBase<SplitLoopsPass> {
  void runOnOperation() override {
    IndexAlgebra algebra(getOperation());
    for (linalg::GenericOp kernel : getFusedKernels(getOperation()))
      LoopSplitter(algebra).split(kernel);
    eraseDeadOps(getOperation());
  }
};

} // namespace
} // namespace mlir::elemops
