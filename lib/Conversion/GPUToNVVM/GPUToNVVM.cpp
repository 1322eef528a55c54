//===- GPUToNVVM.cpp - Lowers GPU kernels to NVVM -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AssemblerBugs.h"

#include "ElemOps/Conversion/Passes.h"
#include "ElemOps/Dialect/Kernel/IR/Kernel.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/NVGPUToNVVM/NVGPUToNVVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::elemops {
#define GEN_PASS_DEF_GPUTONVVMPASS
#include "ElemOps/Conversion/Passes.h.inc"
} // namespace mlir::elemops

using namespace mlir;
using mlir::elemops::kernel::KernelDialect;

/// For an older one, LLVM would abort on some plans' instructions.
static LogicalResult checkChips(gpu::GPUFuncOp function) {
  ArrayAttr targets =
      function->getParentOfType<gpu::GPUModuleOp>().getTargetsAttr();
  for (Attribute target :
       targets ? targets.getValue() : ArrayRef<Attribute>()) {
    auto nvvm = dyn_cast<NVVM::NVVMTargetAttr>(target);
    if (!nvvm)
      continue;
    StringRef rest = nvvm.getChip();
    unsigned version = 0;
    if (!rest.consume_front("sm_") || rest.consumeInteger(10, version) ||
        version < 80)
      return emitError(function.getLoc(), "ElemOps needs sm_80 or later, not '")
             << nvvm.getChip() << "'";
  }
  return success();
}

namespace {
struct GPUToNVVMPass : mlir::elemops::impl::GPUToNVVMPassBase<GPUToNVVMPass> {
  using Base::Base;

  void runOnOperation() override {
    for (auto function : getOperation().getOps<gpu::GPUFuncOp>()) {
      // Other kernels may have grids of several dimensions.
      if (!function->removeAttr(KernelDialect::kLinearGridAttrName))
        continue;
      if (failed(checkChips(function)))
        return signalPassFailure();
      mlir::elemops::avoidAssemblerBugs(function, callerRewritesPTX);
    }

    LLVMTypeConverter converter(&getContext());
    configureGpuToNVVMTypeConverter(converter);
    // Upstream's patterns put a dummy integer in a token's place.
    converter.addConversion([](nvgpu::DeviceAsyncTokenType token) {
      return IntegerType::get(token.getContext(), 32);
    });

    RewritePatternSet patterns(&getContext());
    // With the lowest benefit, the libdevice calls among these go unused.
    populateGpuToNVVMConversionPatterns(converter, patterns, /*benefit=*/0);
    arith::populateArithToLLVMConversionPatterns(converter, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
    populateMathToLLVMConversionPatterns(converter, patterns);
    populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
    populateNVGPUToNVVMConversionPatterns(converter, patterns);
    ub::populateUBToLLVMConversionPatterns(converter, patterns);
    populateVectorToLLVMConversionPatterns(converter, patterns);

    LLVMConversionTarget target(getContext());
    target.addLegalDialect<NVVM::NVVMDialect>();
    target.addLegalOp<gpu::GPUModuleOp>();
    if (failed(
            applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
