find_package(GTest REQUIRED)
find_program(LLVM_EXTERNAL_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR}
  REQUIRED)

add_subdirectory(CAPI)
add_subdirectory(mock-cuda)
add_subdirectory(unit)
add_subdirectory(verify)
if(ELEMOPS_SANITIZE)
  add_subdirectory(fuzz)
endif()

list(GET MLIR_INCLUDE_DIRS 0 MLIR_INCLUDE_DIR)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-elemops-lit
  COMMAND ${LLVM_EXTERNAL_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS elemops-capi-test elemops-manual-c elemops-manual-cpp
    elemops-lsp-server elemops-opt elemops-reference
    elemops-runner
    elemops_cuda_runtime ElemOpsPlugin
  USES_TERMINAL)

add_custom_target(check-elemops-unit
  COMMAND elemops-unit-tests --gtest_brief=1
  USES_TERMINAL)

add_custom_target(check-elemops-execution
  COMMAND ${CMAKE_COMMAND} -E env ELEMOPS_BUILD_DIR=${PROJECT_BINARY_DIR}
    ${Python3_EXECUTABLE} -m pytest -q --numprocesses=logical
    ${CMAKE_CURRENT_SOURCE_DIR}/execution
  DEPENDS elemops-opt elemops-runner
  USES_TERMINAL)

add_custom_target(check-elemops-verify
  COMMAND elemops-verify
  COMMAND elemops-verify --sweeps --device cuda-sim
  USES_TERMINAL)

add_custom_target(check-elemops-robustness
  COMMAND ${CMAKE_COMMAND} -E env ELEMOPS_BUILD_DIR=${PROJECT_BINARY_DIR}
    ${Python3_EXECUTABLE} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/robustness
  DEPENDS elemops-mock-cuda elemops-opt elemops-runner
  USES_TERMINAL)

add_custom_target(check-elemops)
add_dependencies(check-elemops check-elemops-lit check-elemops-unit
  check-elemops-execution check-elemops-robustness check-elemops-verify)

if(ELEMOPS_BUILD_PYTHON)
  add_custom_target(check-elemops-python
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
      ${Python3_EXECUTABLE} -m pytest -q --numprocesses=logical
      ${CMAKE_CURRENT_SOURCE_DIR}/python
    DEPENDS elemops-python
    USES_TERMINAL)
  add_dependencies(check-elemops check-elemops-python)
endif()

add_custom_target(elemops-bundle
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/make-bundle
    ${PROJECT_BINARY_DIR}/elemops-bundle.tar.xz
    $<TARGET_FILE:elemops-runner> $<TARGET_FILE:elemops-unit-tests>
    $<TARGET_FILE:elemops-verify>
  VERBATIM)
