//===- Unzip.cpp - Replace tuples by their members ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Dialect/ElemOps/IR/ElemOps.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/Transforms/StructuralTypeConversions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_UNZIPPASS
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using namespace mlir::elemops;

static bool isLeaf(Type type) {
  return isa<RankedTensorType, MemRefType>(type) &&
         isElementType(getElementTypeOrSelf(type));
}

/// Builds a value of `type` from the first of `leaves`, and drops those.
static Value zipLeaves(OpBuilder &builder, Location loc, Type type,
                       ValueRange &leaves) {
  auto tuple = dyn_cast<TupleType>(type);
  if (!tuple)
    return std::exchange(leaves, leaves.drop_front()).front();
  SmallVector<Value> members;
  for (Type member : tuple)
    members.push_back(zipLeaves(builder, loc, member, leaves));
  return ZipOp::create(builder, loc, members);
}

static void unzipLeaves(OpBuilder &builder, Location loc, Value value,
                        SmallVectorImpl<Value> &leaves) {
  if (!isa<TupleType>(value.getType()))
    return leaves.push_back(value);
  for (Value member : UnzipOp::create(builder, loc, value).getOutputs())
    unzipLeaves(builder, loc, member, leaves);
}

namespace {
struct TupleFlattener : TypeConverter {
  TupleFlattener() {
    addConversion([](Type type) { return type; });
    addConversion(
        [](TupleType tuple,
           SmallVectorImpl<Type> &types) -> std::optional<LogicalResult> {
          SmallVector<Type> leaves;
          tuple.getFlattenedTypes(leaves);
          if (!llvm::all_of(leaves, isLeaf))
            return std::nullopt; // It belongs to another dialect.
          types.append(leaves);
          return success();
        });
    addSourceMaterialization(
        [](OpBuilder &builder, TupleType tuple, ValueRange leaves,
           Location loc) { return zipLeaves(builder, loc, tuple, leaves); });
    addTargetMaterialization(
        [](OpBuilder &builder, TypeRange, ValueRange tuples, Location loc) {
          SmallVector<Value> leaves;
          for (Value tuple : tuples)
            unzipLeaves(builder, loc, tuple, leaves);
          return leaves;
        });
  }
};

/// `zip` and `unzip` only regroup the leaves.
template <typename Op>
struct Regroup : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;

  LogicalResult
  matchAndRewrite(Op op, OpConversionPattern<Op>::OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Value> leaves;
    for (ValueRange operand : adaptor.getOperands())
      llvm::append_range(leaves, operand);

    ArrayRef<Value> remaining = leaves;
    SmallVector<SmallVector<Value>> results;
    for (Type result : op->getResultTypes()) {
      SmallVector<Type> types;
      if (failed(this->getTypeConverter()->convertType(result, types)))
        return failure();
      results.push_back(llvm::map_to_vector(types, [&](Type type) {
        return castToCompatibleType(rewriter, op.getLoc(),
                                    remaining.consume_front(), type);
      }));
    }
    rewriter.replaceOpWithMultiple(op, std::move(results));
    return success();
  }
};

struct UnzipPass : elemops::impl::UnzipPassBase<UnzipPass> {
  void runOnOperation() override;
};
} // namespace

/// Repeats each of `attributes` for each leaf of its type.
static ArrayAttr repeatForLeaves(ArrayAttr attributes, TypeRange types,
                                 const TypeConverter &converter) {
  SmallVector<Attribute> repeated;
  for (auto [attribute, type] : llvm::zip_equal(attributes, types)) {
    SmallVector<Type> leaves;
    if (succeeded(converter.convertType(type, leaves)))
      repeated.append(leaves.size(), attribute);
  }
  return ArrayAttr::get(attributes.getContext(), repeated);
}

void UnzipPass::runOnOperation() {
  TupleFlattener converter;
  auto isFlat = [&](Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      return converter.isSignatureLegal(function.getFunctionType()) &&
             converter.isLegal(&function.getBody());
    return converter.isLegal(op);
  };
  if (!getOperation()
           .walk([&](Operation *op) { return WalkResult(success(isFlat(op))); })
           .wasInterrupted())
    return markAllAnalysesPreserved();

  // Upstream's signature conversion leaves these lists as they are.
  getOperation().walk([&](func::FuncOp function) {
    if (ArrayAttr attributes = function.getArgAttrsAttr())
      function.setArgAttrsAttr(
          repeatForLeaves(attributes, function.getArgumentTypes(), converter));
    if (ArrayAttr attributes = function.getResAttrsAttr())
      function.setResAttrsAttr(
          repeatForLeaves(attributes, function.getResultTypes(), converter));
  });

  ConversionTarget target(getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(isFlat);
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp function) {
    return converter.isSignatureLegal(function.getFunctionType());
  });
  target.addDynamicallyLegalOp<ZipOp>(
      [&](ZipOp zip) { return converter.isLegal(zip.getType()); });
  target.addDynamicallyLegalOp<UnzipOp>([&](UnzipOp unzip) {
    return converter.isLegal(unzip.getInput().getType());
  });

  RewritePatternSet patterns(&getContext());
  patterns.add<Regroup<ZipOp>, Regroup<UnzipOp>>(converter, &getContext());
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                 converter);
  populateCallOpTypeConversionPattern(patterns, converter);
  populateReturnOpTypeConversionPattern(patterns, converter);
  cf::populateCFStructuralTypeConversionsAndLegality(converter, patterns,
                                                     target);
  scf::populateSCFStructuralTypeConversionsAndLegality(converter, patterns,
                                                       target);
  if (failed(
          applyPartialConversion(getOperation(), target, std::move(patterns))))
    signalPassFailure();
}
