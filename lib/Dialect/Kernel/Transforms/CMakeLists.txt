add_elemops_library(ElemOpsKernelTransforms
  ActualNest.cpp
  Division.cpp
  LegalizeArithmetic.cpp
  Outline.cpp
  PackLanes.cpp
  PlaceOnDevice.cpp
  PlanKernels.cpp
  PlannedKernel.cpp
  WideProducts.cpp
  DEPENDS ElemOpsKernelPassesIncGen
  LINK_LIBS ElemOpsAnalysis ElemOpsKernelDialect ElemOpsSupport
  MLIR_LIBS MLIRArithTransforms MLIRLinalgUtils MLIRMathDialect MLIRMemRefUtils
    MLIRNVVMDialect MLIRPass MLIRTransformUtils
)
