add_elemops_library(ElemOpsSupport
  Expr.cpp
  MLIR_LIBS MLIRArithDialect MLIRSCFDialect MLIRVectorDialect
)
