add_elemops_library(ElemOpsAnalysis
  Contiguity.cpp
  KernelInterface.cpp
  LINK_LIBS ElemOpsKernelDialect
  MLIR_LIBS MLIRLinalgDialect MLIRMemRefDialect MLIRTransformUtils
)
