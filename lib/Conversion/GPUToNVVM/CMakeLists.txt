add_elemops_library(ElemOpsGPUToNVVM
  AssemblerBugs.cpp
  GPUToNVVM.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsKernelDialect ElemOpsSupport
  MLIR_LIBS MLIRArithToLLVM MLIRControlFlowToLLVM MLIRGPUToNVVMTransforms
    MLIRMathToLLVM MLIRMemRefToLLVM MLIRNVGPUToNVVM MLIRUBToLLVM
    MLIRVectorToLLVM
)
