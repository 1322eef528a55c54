add_executable(elemops-opt elemops-opt.cpp)
target_link_libraries(elemops-opt PRIVATE ElemOpsPipelines)
mlir_target_link_libraries(elemops-opt PRIVATE MLIROptLib
  MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses
  MLIRToLLVMIRTranslationRegistration)
elemops_install(elemops-opt)
