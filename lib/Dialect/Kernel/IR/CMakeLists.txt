add_elemops_library(ElemOpsKernelDialect
  Kernel.cpp
  DEPENDS ElemOpsKernelIncGen
  LINK_LIBS ElemOpsLayout
  MLIR_LIBS MLIRIR MLIRInferTypeOpInterface MLIRSideEffectInterfaces
)
