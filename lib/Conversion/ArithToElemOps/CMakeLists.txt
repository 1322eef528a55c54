add_elemops_library(ElemOpsFromArith
  ArithToElemOps.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsImportCommon
  MLIR_LIBS MLIRGPUDialect MLIRPass MLIRArithDialect
)
