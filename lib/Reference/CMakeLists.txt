add_elemops_library(ElemOpsReference
  IndexArithmetic.cpp
  Interpreter.cpp
  Memory.cpp

  LINK_LIBS ElemOpsDialect ElemOpsLayout
  MLIR_LIBS MLIRControlFlowDialect MLIRFuncDialect MLIRMemRefDialect
)
