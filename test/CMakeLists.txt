find_package(GTest REQUIRED)
find_program(LLVM_EXTERNAL_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR}
  REQUIRED)

add_subdirectory(CAPI)
add_subdirectory(unit)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-elemops-lit
  COMMAND ${LLVM_EXTERNAL_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS elemops-capi-test elemops-opt elemops-runner
  USES_TERMINAL)

add_custom_target(check-elemops-unit
  COMMAND elemops-unit-tests --gtest_brief=1
  USES_TERMINAL)

add_custom_target(check-elemops-execution
  COMMAND ${CMAKE_COMMAND} -E env ELEMOPS_BUILD_DIR=${PROJECT_BINARY_DIR}
    ${Python3_EXECUTABLE} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/execution
  DEPENDS elemops-opt elemops-runner
  USES_TERMINAL)

add_custom_target(check-elemops)
add_dependencies(check-elemops
  check-elemops-lit check-elemops-unit check-elemops-execution)

if(ELEMOPS_BUILD_PYTHON)
  add_custom_target(check-elemops-python
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
      ${Python3_EXECUTABLE} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/python
    DEPENDS elemops-python
    USES_TERMINAL)
  add_dependencies(check-elemops check-elemops-python)
endif()

add_custom_target(elemops-bundle
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/make-bundle
    ${PROJECT_BINARY_DIR}/elemops-bundle.tar.xz
    $<TARGET_FILE:elemops-runner> $<TARGET_FILE:elemops-unit-tests>
  VERBATIM)
