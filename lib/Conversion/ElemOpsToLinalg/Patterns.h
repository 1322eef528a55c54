//===- Patterns.h - Lowering patterns -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_PATTERNS_H
#define ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_PATTERNS_H

#include "ShapeChecks.h"

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Transforms/Utils/Generics.h"

#include "mlir/Transforms/DialectConversion.h"

namespace mlir::elemops {

/// What lowering one op takes.
struct Lowering {
  Lowering(ConversionPatternRewriter &rewriter, const TypeConverter &types,
           ShapeFacts &facts, Operation *op)
      : rewriter(rewriter), types(types), op(op), b(op->getLoc(), rewriter),
        values(facts.values), shapes(b, facts, op) {}

  /// Replaces the op by a `linalg.generic` over `extents`.
  void replaceByGeneric(Extents extents, PointBuilder buildPoint,
                        ValueRange inputs = {},
                        ArrayRef<AffineMap> inputMaps = {});

  /// Replaces the op by a generic that computes each element from its indices.
  void replaceByElements(
      Extents extents,
      function_ref<Value(FoldingBuilder &, ArrayRef<Value>)> buildElement);

  ConversionPatternRewriter &rewriter;
  const TypeConverter &types;
  Operation *op;
  FoldingBuilder b;
  ShapeValues &values;
  ShapeChecks shapes;
};

/// Adapts a function that lowers one kind of op, given its converted operands.
template <typename Op>
class LoweringPattern : public OpConversionPattern<Op> {
public:
  using Function = void (*)(Lowering &, Op, typename Op::Adaptor);

  LoweringPattern(const TypeConverter &types, MLIRContext *context,
                  ShapeFacts &facts, Function lower)
      : OpConversionPattern<Op>(types, context, /*benefit=*/2), facts(facts),
        lower(lower) {}

  LogicalResult
  matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isa<ElemOpsDialect>(op->getDialect()) && !facts.followers.erase(op))
      return rewriter.notifyMatchFailure(op, "stays as it is");
    Lowering lowering(rewriter, *this->getTypeConverter(), facts, op);
    lower(lowering, op, adaptor);
    return success();
  }

private:
  ShapeFacts &facts;
  Function lower;
};

template <typename... Ops>
void addLowerings(RewritePatternSet &patterns, const TypeConverter &types,
                  ShapeFacts &facts,
                  void (*...lower)(Lowering &, Ops, typename Ops::Adaptor)) {
  (patterns.add<LoweringPattern<Ops>>(types, patterns.getContext(), facts,
                                      lower),
   ...);
}

/// Elementwise ops, `broadcast`, constants and memory.
void populateElementwisePatterns(RewritePatternSet &patterns,
                                 const TypeConverter &types, ShapeFacts &facts);

/// `iota`, `bitcast` and the views that rearrange elements.
void populateViewPatterns(RewritePatternSet &patterns,
                          const TypeConverter &types, ShapeFacts &facts);

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_CONVERSION_ELEMOPSTOLINALG_PATTERNS_H
