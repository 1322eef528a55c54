//===- Importer.h - What the importers share ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_CONVERSION_IMPORTCOMMON_IMPORTER_H
#define ELEMOPS_CONVERSION_IMPORTCOMMON_IMPORTER_H

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"

namespace mlir::elemops {

/// Builds the ElemOps ops that stand for one op of another dialect.
class ImportBuilder {
public:
  explicit ImportBuilder(Operation *op) : builder(op->getLoc(), op) {}

  template <typename Op, typename... Operands>
  Value apply(Operands... operands) {
    return Op::create(builder, operands...);
  }

  /// A rank-0 constant.
  Value scalar(TypedAttr value);
  /// A rank-0 constant with the element type of `like`.
  Value scalar(Value like, int64_t value);
  /// The element of a one-element tensor, at rank 0.
  Value onlyElement(Value tensor);

  /// `elemops.cast`, unless `value` has that element type already.
  Value cast(Value value, Type elementType, bool saturate = false);
  /// The same bits, as an integer of the given signedness.
  Value withSign(Value value, bool isSigned);

  IntegerType getIntegerType(unsigned width, bool isSigned = true);

  ImplicitLocOpBuilder builder;
};

/// Returns values for all of an op's results. To leave the op alone, it builds
/// nothing and returns none.
using ImportFunction =
    function_ref<SmallVector<Value>(ImportBuilder &, Operation *)>;

/// Offers `import` each op of `dialect` under `root` whose operands and results
/// are all tensors that ElemOps takes. Dense constants are imported too, for
/// the users that need it.
void importOps(Operation *root, StringRef dialect, ImportFunction import);

} // namespace mlir::elemops

#endif // ELEMOPS_CONVERSION_IMPORTCOMMON_IMPORTER_H
