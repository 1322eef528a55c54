add_subdirectory(Utils)

add_elemops_library(ElemOpsLinalgTransforms
  Bufferize.cpp
  CheckHostCode.cpp
  CheckLimits.cpp
  Deallocation.cpp
  ExtractEntry.cpp
  Footprint.cpp
  Fuse.cpp
  Fusion.cpp
  GuardArguments.cpp
  GuardOverlap.cpp
  IndexAlgebra.cpp
  KeepShapeChecks.cpp
  KernelBuilder.cpp
  PassBuffers.cpp
  Polynomial.cpp
  RaiseLoads.cpp
  Snapshot.cpp
  SplitLoops.cpp
  UnrollFields.cpp

  DEPENDS ElemOpsLinalgPassesIncGen
  LINK_LIBS ElemOpsDialect ElemOpsKernelDialect ElemOpsTransformUtils
  MLIR_LIBS MLIRArithTransforms MLIRBufferizationToMemRef
    MLIRBufferizationTransforms MLIRControlFlowToSCF MLIRControlFlowTransforms
    MLIRGPUDialect MLIRLinalgTransforms MLIRLinalgUtils MLIRUBDialect
    MLIRMemRefTransforms MLIRSCFTransforms MLIRTensorTransforms MLIRTransforms
)
