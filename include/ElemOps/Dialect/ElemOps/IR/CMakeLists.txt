set(LLVM_TARGET_DEFINITIONS ElemOps.td)
mlir_tablegen(ElemOps.h.inc -gen-op-decls)
mlir_tablegen(ElemOps.cpp.inc -gen-op-defs)
mlir_tablegen(ElemOpsDialect.h.inc -gen-dialect-decls)
mlir_tablegen(ElemOpsDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(ElemOpsEnums.h.inc -gen-enum-decls)
mlir_tablegen(ElemOpsEnums.cpp.inc -gen-enum-defs)
mlir_tablegen(ElemOpsAttributes.h.inc -gen-attrdef-decls)
mlir_tablegen(ElemOpsAttributes.cpp.inc -gen-attrdef-defs)
mlir_tablegen(ops.md -gen-dialect-doc)

set(LLVM_TARGET_DEFINITIONS Interfaces.td)
mlir_tablegen(ElemOpsInterfaces.h.inc -gen-op-interface-decls)
mlir_tablegen(ElemOpsInterfaces.cpp.inc -gen-op-interface-defs)
add_public_tablegen_target(ElemOpsIncGen)

add_custom_target(elemops-update-op-reference
  COMMAND ${CMAKE_COMMAND} -E copy ops.md ${PROJECT_SOURCE_DIR}/docs
  COMMENT "Updating docs/ops.md")
add_dependencies(elemops-update-op-reference ElemOpsIncGen)
