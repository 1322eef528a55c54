//===- Bufferize.cpp - The remaining tensors as memrefs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Deallocation.h"
#include "ElemOps/Transforms/Passes.h"

#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Arith/Transforms/BufferDeallocationOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/BufferViewFlowOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/FuncBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/ControlFlow/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/Transforms/AllocationOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/BufferDeallocationOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::elemops {

#define GEN_PASS_DEF_BUFFERIZEPASS
#include "ElemOps/Transforms/Passes.h.inc"

static bool hasTensor(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<TensorType>);
}

static bool anyOp(Operation *root, function_ref<bool(Operation *)> predicate) {
  return root
      ->walk([&](Operation *op) {
        return predicate(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

static bool involvesTensors(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  return hasTensor(op->getResultTypes()) ||
         (function && (hasTensor(function.getArgumentTypes()) ||
                       hasTensor(function.getResultTypes())));
}

/// Whether `op` makes a tensor whose buffer someone has yet to free.
static bool makesTemporary(Operation *op) {
  if (!hasTensor(op->getResultTypes()) || isa<arith::ConstantOp>(op))
    return false;
  return !isa<bufferization::ToTensorOp>(op) ||
         !llvm::all_of(op->getUsers(), llvm::IsaPred<func::ReturnOp>);
}

/// A caller outside the module expects its tensors to keep their values.
static void protectArguments(func::FuncOp function) {
  StringRef name = bufferization::BufferizationDialect::kWritableAttrName;
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isa<TensorType>(type) && !function.getArgAttr(number, name))
      function.setArgAttr(number, name,
                          BoolAttr::get(function.getContext(), false));
}

static void buildDeallocationLowering(OpPassManager &pm) {
  pm.addPass(createCanonicalizerPass());
  pm.addPass(bufferization::createBufferDeallocationSimplificationPass());
  pm.addPass(bufferization::createLowerDeallocationsPass());
  pm.addPass(createConvertBufferizationToMemRefPass());
  pm.addPass(createCSEPass());
  pm.addPass(createCanonicalizerPass());
}

namespace {
struct BufferizePass : impl::BufferizePassBase<BufferizePass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, bufferization::BufferizationDialect,
                    cf::ControlFlowDialect, memref::MemRefDialect,
                    scf::SCFDialect, ub::UBDialect>();
    arith::registerBufferDeallocationOpInterfaceExternalModels(registry);
    arith::registerBufferViewFlowOpInterfaceExternalModels(registry);
    arith::registerBufferizableOpInterfaceExternalModels(registry);
    bufferization::func_ext::registerBufferizableOpInterfaceExternalModels(
        registry);
    cf::registerBufferizableOpInterfaceExternalModels(registry);
    linalg::registerBufferizableOpInterfaceExternalModels(registry);
    memref::registerAllocationOpInterfaceExternalModels(registry);
    scf::registerBufferDeallocationOpInterfaceExternalModels(registry);
    scf::registerBufferizableOpInterfaceExternalModels(registry);
    tensor::registerBufferizableOpInterfaceExternalModels(registry);
  }

  void runOnOperation() override {
    if (anyOp(getOperation(), involvesTensors) && failed(bufferize()))
      signalPassFailure();
  }

  LogicalResult bufferize() {
    ModuleOp module = getOperation();
    SmallVector<Deallocation> deallocations;
    for (auto function : module.getOps<func::FuncOp>()) {
      if (function.isPublic())
        protectArguments(function);
      if (anyOp(function, makesTemporary))
        deallocations.emplace_back(function);
    }

    bufferization::OneShotBufferizationOptions options;
    options.bufferizeFunctionBoundaries = true;
    options.allowReturnAllocsFromLoops = true;
    options.setFunctionBoundaryTypeConversion(
        bufferization::LayoutMapOption::IdentityLayoutMap);
    bufferization::BufferizationState state;
    if (failed(
            bufferization::runOneShotModuleBufferize(module, options, state)))
      return failure();
    if (deallocations.empty())
      return success();

    SymbolTableCollection symbols;
    for (Deallocation &deallocation : deallocations)
      if (failed(deallocation.run(symbols)))
        return failure();
    OpPassManager pipeline(ModuleOp::getOperationName());
    buildDeallocationLowering(pipeline);
    return runPipeline(pipeline, module);
  }
};
} // namespace

} // namespace mlir::elemops
