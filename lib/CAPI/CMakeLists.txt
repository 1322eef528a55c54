add_elemops_library(ElemOpsInterop Interop.cpp LINK_LIBS ElemOpsRuntime)

add_library(elemops SHARED ElemOps.cpp)
target_include_directories(elemops INTERFACE ${PROJECT_SOURCE_DIR}/include)
elemops_link_self_contained(elemops)
target_link_options(elemops PRIVATE LINKER:--no-undefined
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

install(TARGETS elemops COMPONENT c-api)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ElemOps-c TYPE INCLUDE
  COMPONENT c-api)
