# Tests put this folder on LD_LIBRARY_PATH, in front of any real driver.
add_library(elemops-mock-cuda MODULE Driver.cpp Unsupported.cpp)
set_target_properties(elemops-mock-cuda PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 UNITY_BUILD OFF
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(elemops-mock-cuda PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_include_directories(elemops-mock-cuda SYSTEM PRIVATE
  ${ELEMOPS_CUDA_INCLUDE_DIR})
# It includes LLVM's headers, but is not linked to LLVM.
target_compile_definitions(elemops-mock-cuda PRIVATE
  LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1)
