add_elemops_library(ElemOpsVectorToCPU
  VectorToCPU.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsKernelTransforms
  MLIR_LIBS MLIRFuncDialect MLIRPass
)
