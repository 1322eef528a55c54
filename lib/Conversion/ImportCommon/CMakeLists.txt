add_elemops_library(ElemOpsImportCommon
  Importer.cpp
  LINK_LIBS ElemOpsDialect
  MLIR_LIBS MLIRIR
)
