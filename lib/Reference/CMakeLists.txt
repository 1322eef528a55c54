add_elemops_library(ElemOpsReference
  IndexArithmetic.cpp
  Interpreter.cpp
  Memory.cpp

  LINK_LIBS ElemOpsDialect
  MLIR_LIBS MLIRControlFlowDialect MLIRFuncDialect
)
