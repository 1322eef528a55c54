add_elemops_library(ElemOpsFromTosa
  TosaToElemOps.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsImportCommon
  MLIR_LIBS MLIRGPUDialect MLIRPass MLIRTosaDialect
)
