add_elemops_library(ElemOpsVectorToGPU
  VectorToGPU.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsKernelTransforms
  MLIR_LIBS MLIRGPUDialect MLIRNVVMDialect MLIRPass
)
