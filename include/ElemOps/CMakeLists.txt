add_subdirectory(Conversion)
add_subdirectory(Dialect)
add_subdirectory(Pipelines)
add_subdirectory(Transforms)

# The manual's generated pages.
set(LLVM_TARGET_DEFINITIONS AllPasses.td)
mlir_tablegen(passes.md -gen-pass-doc)
set(LLVM_TARGET_DEFINITIONS Dialect/ElemOps/IR/ElemOps.td)
mlir_tablegen(ops.md -gen-dialect-doc)
add_custom_target(elemops-reference ALL DEPENDS ${TABLEGEN_OUTPUT})
add_custom_target(elemops-update-reference
  COMMAND ${CMAKE_COMMAND} -E copy ops.md passes.md ${PROJECT_SOURCE_DIR}/docs
  DEPENDS elemops-reference
  COMMENT "Updating docs/ops.md and docs/passes.md")
