add_elemops_library(ElemOpsToLinalg
  Casts.cpp
  ElemOpsToLinalg.cpp
  Elementwise.cpp
  Scalars.cpp
  ShapeChecks.cpp
  Views.cpp

  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsKernelTransforms ElemOpsTransforms ElemOpsTransformUtils
  MLIR_LIBS MLIRFuncDialect MLIRMathDialect MLIRPass MLIRSCFDialect
    MLIRTransformUtils
)
