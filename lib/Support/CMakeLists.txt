add_elemops_library(ElemOpsSupport
  Expr.cpp
  Limits.cpp
  MLIR_LIBS MLIRArithDialect MLIRLLVMDialect MLIRSCFDialect MLIRVectorDialect
)
