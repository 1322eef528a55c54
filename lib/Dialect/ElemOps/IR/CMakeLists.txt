add_elemops_library(ElemOpsDialect
  Array.cpp
  Canonicalize.cpp
  Dialect.cpp
  Evaluate.cpp
  Fold.cpp
  InferRanges.cpp
  Ops.cpp
  ReifyShapes.cpp
  Scalar.cpp
  Shapes.cpp
  Syntax.cpp
  Types.cpp

  DEPENDS ElemOpsIncGen
  MLIR_LIBS MLIRAsmParser MLIRArithDialect MLIRArithUtils MLIRDialectUtils MLIRIR
    MLIRInferIntRangeInterface MLIRInferTypeOpInterface MLIRMemRefDialect
    MLIRTensorDialect
)
