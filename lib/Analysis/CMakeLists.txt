add_elemops_library(ElemOpsAnalysis
  Contiguity.cpp
  KernelInterface.cpp
  LINK_LIBS ElemOpsLayout
  MLIR_LIBS MLIRLinalgDialect MLIRMemRefDialect MLIRTransformUtils
)
