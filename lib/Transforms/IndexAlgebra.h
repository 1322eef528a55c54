//===- IndexAlgebra.h - Index arithmetic in canonical form ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Affine maps cannot multiply a loop index by a stride or divide it by an
// extent that is known only at run time, so indices are polynomials here. A
// remainder is written `x - d * (x / d)`. An address that a reshape has made is
// thereby linear exactly if the coefficients of its quotients are 0.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_INDEXALGEBRA_H
#define ELEMOPS_LIB_TRANSFORMS_INDEXALGEBRA_H

#include "Polynomial.h"

#include "ElemOps/Transforms/Utils/ShapeValues.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <deque>

namespace mlir::elemops {

using Indices = SmallVector<Polynomial, 2>;

/// Whether `generic` is a function from indices to elements that `IndexAlgebra`
/// can follow: parallel, with a scalar body whose indices depend on no data.
bool isPointwise(linalg::GenericOp generic);

/// A position in a buffer, sorted by how it depends on the loops.
struct Address {
  Polynomial offset;
  /// The coefficient of each loop's index.
  SmallVector<Polynomial> strides;
  /// The coefficients of everything else that varies.
  SmallVector<Polynomial> nonlinear;
};

class IndexAlgebra {
public:
  /// What a symbol stands for.
  struct Meaning {
    enum class Kind {
      Host,    ///< `value`, which is computed outside the kernels.
      NotOne,  ///< 0 if the extent `value` is 1, and otherwise 1.
      Loop,    ///< An index below `bound`.
      Quotient ///< `dividend / bound`, rounded down.
    };
    Kind kind;
    Value value;
    Polynomial bound;
    Polynomial dividend;
    /// For a loop: the host values that equal its extent.
    SmallVector<Value> extents;
    /// For a quotient: how deeply quotients nest in it.
    unsigned depth = 0;

    bool isInvariant() const {
      return kind == Kind::Host || kind == Kind::NotOne;
    }
  };

  explicit IndexAlgebra(Operation *root) { shapes.recordBroadcasts(root); }

  const Meaning &getMeaning(Symbol symbol) const { return meanings[symbol]; }

  /// A value from outside the kernels, with products taken apart.
  Polynomial getInvariant(OpFoldResult value, unsigned depth = 0);

  /// The index of a new loop, whose extent has each of the given names.
  Polynomial createLoop(ArrayRef<OpFoldResult> extents);
  Polynomial createLoop(const Polynomial &bound);

  /// New loops over memrefs that have one shape.
  Indices createLoops(ValueRange outputs);

  /// The `index` values in the body of a pointwise `generic`, at `point`.
  class Evaluation {
  public:
    Evaluation(IndexAlgebra &algebra, linalg::GenericOp generic,
               ArrayRef<Polynomial> point);
    Polynomial operator[](Value value) const;
    Indices operator[](ValueRange values) const;

  private:
    IndexAlgebra &algebra;
    DenseMap<Value, Polynomial> values;
  };

  /// The position of an element from the base pointer of `view`.
  Polynomial linearize(const StridedView &view, ArrayRef<Polynomial> indices);
  Address decompose(const Polynomial &position,
                    ArrayRef<Polynomial> loops) const;

  /// Splits `monomial` into its invariant symbols and the others.
  std::pair<Monomial, Monomial> separate(const Monomial &monomial) const;

  /// How many terms and nested quotients it takes to compute `index`.
  size_t getCost(const Polynomial &index) const;

  /// Builds a polynomial whose symbols are all invariant.
  Value createInvariant(FoldingBuilder &host,
                        const Polynomial &invariant) const;

  ShapeValues shapes;
  /// The extents that the code being built may take to be other than 1.
  SmallVector<Value> assumedNotOne;

private:
  Polynomial addSymbol(Meaning meaning);
  Polynomial getNotOne(Value extent);
  Polynomial multiply(const Polynomial &lhs, const Polynomial &rhs);
  bool isImplied(Symbol notOne, const Monomial &others);
  Polynomial divide(const Polynomial &dividend, const Polynomial &divisor);
  bool isRemainder(const Polynomial &rest, const Polynomial &divisor) const;

  std::deque<Meaning> meanings;
  DenseMap<Value, Polynomial> hostSymbols;
  DenseMap<Value, Polynomial> notOneSymbols;
  std::map<std::pair<Polynomial, Polynomial>, Polynomial> quotients;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_INDEXALGEBRA_H
