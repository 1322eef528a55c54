add_executable(elemops-lsp-server elemops-lsp-server.cpp)
target_link_libraries(elemops-lsp-server PRIVATE ElemOpsPipelines)
mlir_target_link_libraries(elemops-lsp-server PRIVATE MLIRLspServerLib
  MLIRRegisterAllDialects MLIRRegisterAllExtensions)
elemops_install(elemops-lsp-server)
