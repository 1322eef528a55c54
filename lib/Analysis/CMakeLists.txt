add_elemops_library(ElemOpsAnalysis
  BufferPlacement.cpp
  Contiguity.cpp
  KernelInterface.cpp
  LINK_LIBS ElemOpsKernelDialect
  MLIR_LIBS MLIRFuncDialect MLIRGPUDialect MLIRLinalgDialect MLIRMemRefDialect
    MLIRTransformUtils
)
