add_library(elemops_cuda_runtime SHARED GPUEntryPoints.cpp)
target_include_directories(elemops_cuda_runtime PRIVATE ..)
target_include_directories(elemops_cuda_runtime SYSTEM PRIVATE
  ${ELEMOPS_CUDA_INCLUDE_DIR})
elemops_link_self_contained(elemops_cuda_runtime)
target_link_options(elemops_cuda_runtime PRIVATE
  $<$<NOT:$<BOOL:${ELEMOPS_SANITIZE}>>:LINKER:--no-undefined>
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elemops_install(elemops_cuda_runtime)
