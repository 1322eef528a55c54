# The plugin takes MLIR from the tool that loads it. Naming ElemOps' libraries
# as files keeps a second, static MLIR out.
add_library(ElemOpsPlugin MODULE ElemOpsPlugin.cpp)
set_target_properties(ElemOpsPlugin PROPERTIES PREFIX "")
target_compile_definitions(ElemOpsPlugin PRIVATE
  ELEMOPS_VERSION="${PROJECT_VERSION}")
get_property(libraries GLOBAL PROPERTY ELEMOPS_LIBRARIES)
list(REMOVE_ITEM libraries ElemOpsInterop ElemOpsRuntime)
elemops_link_archives(ElemOpsPlugin ${libraries})
elemops_install(ElemOpsPlugin)
