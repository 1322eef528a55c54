//===- ElemOpsToLinalg.cpp - ElemOps ops to linalg ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/ElemOps/Transforms/Passes.h"
#include "ElemOps/Dialect/Kernel/Transforms/Division.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_CONVERTELEMOPSTOLINALGPASS
#include "ElemOps/Conversion/Passes.h.inc"

namespace {

class SignlessTypeConverter : public TypeConverter {
public:
  SignlessTypeConverter() {
    addConversion([](Type type) { return type; });
    addConversion([](IntegerType type) {
      return IntegerType::get(type.getContext(), type.getWidth());
    });
    addConversion([this](ShapedType type) -> Type {
      return type.cloneWith(std::nullopt, convertType(type.getElementType()));
    });
    addConversion([this](FunctionType type) {
      auto convert = [this](Type member) { return convertType(member); };
      return type.clone(llvm::map_to_vector(type.getInputs(), convert),
                        llvm::map_to_vector(type.getResults(), convert));
    });

    auto cast = [](OpBuilder &builder, Type type, ValueRange inputs,
                   Location loc) {
      return UnrealizedConversionCastOp::create(builder, loc, type, inputs)
          .getResult(0);
    };
    addSourceMaterialization(cast);
    addTargetMaterialization(cast);
  }

  Attribute convertAttribute(Attribute attribute) const {
    if (auto type = dyn_cast<TypeAttr>(attribute))
      return TypeAttr::get(convertType(type.getValue()));
    if (auto elements = dyn_cast<DenseIntElementsAttr>(attribute);
        elements && !isLegal(elements.getElementType()))
      return elements.bitcast(convertType(elements.getElementType()));
    return attribute;
  }

  /// Whether `op` is signless throughout, or has to keep its types. Only an op
  /// that moves values without looking at them can do without their signs.
  bool isDone(Operation *op) const {
    if (isMemRefSignCast(op))
      return false;
    if (!isa<arith::ConstantOp, arith::SelectOp>(op) &&
        !isa_and_present<bufferization::BufferizationDialect,
                         cf::ControlFlowDialect, func::FuncDialect,
                         memref::MemRefDialect, scf::SCFDialect,
                         tensor::TensorDialect>(op->getDialect()))
      return true;
    return isLegal(op) &&
           llvm::all_of(op->getRegions(),
                        [&](Region &region) { return isLegal(&region); }) &&
           llvm::all_of(op->getAttrs(), [&](NamedAttribute named) {
             return convertAttribute(named.getValue()) == named.getValue();
           });
  }
};

/// Rebuilds an op of another dialect with signless types.
class RetypePattern : public ConversionPattern {
public:
  RetypePattern(const SignlessTypeConverter &types, MLIRContext *context)
      : ConversionPattern(types, MatchAnyOpTypeTag(), /*benefit=*/0, context) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    const auto &types = *getTypeConverter<SignlessTypeConverter>();
    if (types.isDone(op))
      return rewriter.notifyMatchFailure(op, "has no types to convert");
    if (isMemRefSignCast(op)) {
      rewriter.replaceOp(op, operands);
      return success();
    }

    OperationState state(op->getLoc(), op->getName());
    state.addOperands(operands);
    state.addSuccessors(op->getSuccessors());
    for (Type type : op->getResultTypes())
      state.addTypes(types.convertType(type));
    for (NamedAttribute named : op->getAttrs())
      state.addAttribute(named.getName(),
                         types.convertAttribute(named.getValue()));
    for (unsigned count = op->getNumRegions(); count > 0; --count)
      state.addRegion();
    Operation *retyped = rewriter.create(state);

    for (auto [from, to] :
         llvm::zip_equal(op->getRegions(), retyped->getRegions())) {
      rewriter.inlineRegionBefore(from, to, to.end());
      if (failed(rewriter.convertRegionTypes(&to, types)))
        return failure();
    }
    rewriter.replaceOp(op, retyped);
    return success();
  }
};

DenseSet<Operation *> findFollowers(ModuleOp module) {
  DenseSet<Operation *> followers;
  auto isComputed = [&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && (isa_and_present<ElemOpsDialect>(op->getDialect()) ||
                  followers.contains(op));
  };
  module.walk([&](Operation *op) {
    if (auto cast = dyn_cast<tensor::CastOp>(op)) {
      if (isComputed(cast.getSource()) && cast.getType().hasRank())
        followers.insert(op);
    } else if (auto dim = dyn_cast<tensor::DimOp>(op)) {
      std::optional<int64_t> axis = dim.getConstantIndex();
      if (isComputed(dim.getSource()) && axis && *axis >= 0 &&
          *axis < dim.getSource().getType().getRank())
        followers.insert(op);
    }
  });
  return followers;
}

struct ConvertElemOpsToLinalgPass
    : impl::ConvertElemOpsToLinalgPassBase<ConvertElemOpsToLinalgPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    MLIRContext *context = &getContext();
    OpPassManager unzip(ModuleOp::getOperationName());
    unzip.addPass(createUnzipPass());
    if (failed(runPipeline(unzip, module)))
      return signalPassFailure();

    ShapeFacts facts;
    facts.followers = findFollowers(module);
    SignlessTypeConverter types;
    ConversionTarget target(*context);
    target.addIllegalDialect<ElemOpsDialect>();
    target.markUnknownOpDynamicallyLegal([&](Operation *op) {
      return !facts.followers.contains(op) && types.isDone(op);
    });

    RewritePatternSet patterns(context);
    populateElementwisePatterns(patterns, types, facts);
    populateViewPatterns(patterns, types, facts);
    patterns.add<RetypePattern>(types, context);

    // Extents are read off an operand's replacement, so it must be in place.
    ConversionConfig config;
    config.allowPatternRollback = false;
    config.foldingMode = DialectConversionFoldingMode::Never;
    if (failed(applyPartialConversion(module, target, std::move(patterns),
                                      config)))
      return signalPassFailure();

    if (!keepDivision) {
      IRRewriter rewriter(context);
      module.walk([&](kernel::DivModOp op) {
        rewriter.setInsertionPoint(op);
        kernel::expandDivision(rewriter, op, kernel::DivisionTarget::Portable);
      });
    }
    eraseDeadOps(module);
  }
};

} // namespace
} // namespace mlir::elemops
