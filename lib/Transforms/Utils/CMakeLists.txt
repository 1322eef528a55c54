add_elemops_library(ElemOpsTransformUtils
  FoldingBuilder.cpp
  Generics.cpp
  ShapeValues.cpp
  LINK_LIBS ElemOpsSupport
  MLIR_LIBS MLIRArithUtils MLIRBufferizationDialect MLIRControlFlowDialect
            MLIRLinalgDialect MLIRMemRefDialect MLIRTensorDialect
)
