add_subdirectory(Utils)

add_elemops_library(ElemOpsLinalgTransforms
  Bufferize.cpp
  ExtractEntry.cpp
  Footprint.cpp
  Fuse.cpp
  Fusion.cpp
  GuardOverlap.cpp
  IndexAlgebra.cpp
  KernelBuilder.cpp
  PassBuffers.cpp
  Polynomial.cpp
  RaiseLoads.cpp
  SplitLoops.cpp
  UnrollFields.cpp

  DEPENDS ElemOpsLinalgPassesIncGen
  LINK_LIBS ElemOpsDialect ElemOpsKernelDialect ElemOpsTransformUtils
  MLIR_LIBS MLIRArithTransforms MLIRBufferizationToMemRef
    MLIRBufferizationTransforms MLIRControlFlowTransforms MLIRLinalgTransforms
    MLIRMemRefTransforms MLIRSCFTransforms MLIRTensorTransforms MLIRTransforms
)
