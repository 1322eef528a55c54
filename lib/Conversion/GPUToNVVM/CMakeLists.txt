add_elemops_library(ElemOpsGPUToNVVM
  GPUToNVVM.cpp
  DEPENDS ElemOpsConversionIncGen
  MLIR_LIBS MLIRArithToLLVM MLIRControlFlowToLLVM MLIRGPUToNVVMTransforms
    MLIRMathToLLVM MLIRMemRefToLLVM MLIRUBToLLVM MLIRVectorToLLVM
)
