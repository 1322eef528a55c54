add_elemops_library(ElemOpsTransforms
  ForwardStores.cpp
  Narrow.cpp
  Unzip.cpp

  DEPENDS ElemOpsPassesIncGen
  LINK_LIBS ElemOpsDialect
  MLIR_LIBS MLIRControlFlowDialect MLIRControlFlowTransforms MLIRFuncTransforms
    MLIRPass MLIRSCFTransforms MLIRTransformUtils
)
