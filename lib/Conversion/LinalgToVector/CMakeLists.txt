add_elemops_library(ElemOpsLinalgToVector
  CPUTasks.cpp
  CPUTiles.cpp
  GPUBlock.cpp
  GPUExchange.cpp
  GPUFlatTiles.cpp
  GPUGrid.cpp
  GPUStaging.cpp
  GPUTiles.cpp
  Indexing.cpp
  LinalgToVector.cpp
  SlotEmitter.cpp
  Window.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsAnalysis ElemOpsKernelDialect ElemOpsSupport
  MLIR_LIBS MLIRGPUDialect MLIRLinalgDialect MLIRMathDialect MLIRMemRefDialect
    MLIRPass
)
