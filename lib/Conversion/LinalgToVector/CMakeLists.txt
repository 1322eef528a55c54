add_elemops_library(ElemOpsLinalgToVector
  CPUBypass.cpp
  CPUPrefetch.cpp
  CPUTasks.cpp
  CPUTiles.cpp
  GPUBlock.cpp
  GPUBoxes.cpp
  GPUExchange.cpp
  GPUGrid.cpp
  GPUImage.cpp
  GPUStaging.cpp
  GPUTiles.cpp
  Indexing.cpp
  LinalgToVector.cpp
  SlotEmitter.cpp
  TileOrder.cpp
  Window.cpp
  DEPENDS ElemOpsConversionIncGen
  LINK_LIBS ElemOpsAnalysis ElemOpsKernelDialect ElemOpsSupport
  MLIR_LIBS MLIRGPUDialect MLIRLinalgDialect MLIRLLVMDialect MLIRMathDialect
    MLIRMemRefDialect MLIRNVGPUDialect MLIRPass
)
