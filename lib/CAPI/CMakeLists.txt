add_elemops_library(ElemOpsCAPIDialect Dialect.cpp LINK_LIBS ElemOpsPipelines)
# MLIR's shared library lacks its C API. Debian's target for that would bring a
# second, static MLIR.
if(MLIR_LINK_MLIR_DYLIB)
  target_link_libraries(ElemOpsCAPIDialect PUBLIC $<TARGET_FILE:MLIRCAPIIR> MLIR)
else()
  target_link_libraries(ElemOpsCAPIDialect PUBLIC MLIRCAPIIR)
endif()

if(NOT ELEMOPS_BUILD_RUNTIME)
  return()
endif()

add_elemops_library(ElemOpsInterop Interop.cpp LINK_LIBS ElemOpsRuntime)

add_library(elemops SHARED ElemOps.cpp)
target_include_directories(elemops INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
elemops_link_self_contained(elemops)
# The sanitizers' runtime is in the executable.
target_link_options(elemops PRIVATE
  $<$<NOT:$<BOOL:${ELEMOPS_SANITIZE}>>:LINKER:--no-undefined>
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

elemops_install(elemops COMPONENT c-api)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ElemOps-c TYPE INCLUDE
  COMPONENT c-api)
