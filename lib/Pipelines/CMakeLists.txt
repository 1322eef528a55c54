add_elemops_library(ElemOpsPipelines
  KernelForm.cpp
  Pipelines.cpp
  PrintContiguity.cpp
  Registration.cpp
  Specialize.cpp

  DEPENDS ElemOpsPipelinesIncGen
  LINK_LIBS ElemOpsFromArith ElemOpsFromTosa ElemOpsLinalgTransforms
    ElemOpsToLinalg
    ElemOpsDialect ElemOpsGPUToNVVM ElemOpsLinalgToVector
    ElemOpsTransforms ElemOpsVectorToCPU ElemOpsVectorToGPU
  MLIR_LIBS MLIRAffineToStandard MLIRConvertToLLVMPass MLIRFuncInlinerExtension
    MLIRFuncToLLVM MLIRGPUTransforms MLIRLinalgTransforms MLIRMemRefTransforms
    MLIRReconcileUnrealizedCasts MLIRSCFToControlFlow MLIRTransforms
)
