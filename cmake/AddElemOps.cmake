# How ElemOps' libraries and tools are compiled and linked.

include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS}
  ${PROJECT_BINARY_DIR}/include)
include_directories(${PROJECT_SOURCE_DIR}/include)
add_compile_options(-Wall -Wextra -Wno-unused-parameter
  -Wno-missing-field-initializers -fno-exceptions -ffunction-sections
  -fdata-sections $<$<COMPILE_LANGUAGE:CXX>:-fvisibility-inlines-hidden>)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # Lets ccache reuse objects that were built on the precompiled header.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

option(ELEMOPS_SANITIZE "Build with ASan and UBSan, and add the fuzzers" OFF)
if(ELEMOPS_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -gline-tables-only -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

# Parsing MLIR's headers is nine tenths of a file's compile time.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(ElemOpsPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_precompile_headers(ElemOpsPrecompiled PRIVATE
  ${CMAKE_CURRENT_LIST_DIR}/Precompiled.h)

# elemops_install(<target> [COMPONENT <name>])
#
# Installs a target, which other projects know as ElemOps::<its name, less any
# "ElemOps" in front>, whether they use find_package or add_subdirectory.
function(elemops_install target)
  string(REGEX REPLACE ^ElemOps "" name ${target})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(ElemOps::${name} ALIAS ${target})
  else()
    add_library(ElemOps::${name} ALIAS ${target})
  endif()
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} EXPORT ElemOpsTargets ${ARGN}
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

add_library(ElemOpsHeaders INTERFACE)
target_include_directories(ElemOpsHeaders INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${PROJECT_BINARY_DIR}/include>")
target_include_directories(ElemOpsHeaders SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
target_compile_features(ElemOpsHeaders INTERFACE cxx_std_23)
elemops_install(ElemOpsHeaders)

# add_elemops_library(<name> <source>... [DEPENDS <tablegen target>...]
#                     [LINK_LIBS <ElemOps library>...] [MLIR_LIBS <library>...])
function(add_elemops_library name)
  cmake_parse_arguments(ARG "" "" "DEPENDS;LINK_LIBS;MLIR_LIBS" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
  target_link_libraries(${name} PUBLIC ElemOpsHeaders ${ARG_LINK_LIBS})
  if(ARG_MLIR_LIBS)
    mlir_target_link_libraries(${name} PUBLIC ${ARG_MLIR_LIBS})
    target_precompile_headers(${name} REUSE_FROM ElemOpsPrecompiled)
  endif()
  if(LLVM_LINK_LLVM_DYLIB)
    target_link_libraries(${name} PUBLIC LLVM)
  else()
    target_link_libraries(${name} PUBLIC LLVMSupport)
  endif()
  set_property(GLOBAL APPEND PROPERTY ELEMOPS_LIBRARIES ${name})
  elemops_install(${name})
endfunction()

# elemops_unity_group(<target> <name> <source>...)
#
# Keeps sources apart from the target's others in a unity build, as the
# namespaces that they open clash.
function(elemops_unity_group target name)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_property(is_grouped SOURCE ${source} PROPERTY UNITY_GROUP SET)
    if(NOT is_grouped)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP others)
    endif()
  endforeach()
  set_property(SOURCE ${ARGN} PROPERTY UNITY_GROUP ${name})
endfunction()

# Links `target` to the static libraries among the given targets, but not to what
# those depend on.
function(elemops_link_archives target)
  foreach(library IN LISTS ARGN)
    if(TARGET ${library})
      get_target_property(type ${library} TYPE)
      if(type STREQUAL STATIC_LIBRARY)
        add_dependencies(${target} ${library})
        list(APPEND archives $<TARGET_FILE:${library}>)
      endif()
    endif()
  endforeach()
  target_link_libraries(${target} PRIVATE
    -Wl,--start-group ${archives} -Wl,--end-group)
endfunction()

# Links `target` to ElemOps and to the static archives of MLIR and LLVM, so that
# it starts quickly and runs where neither is installed. The archives are named
# as files because Debian's targets for them depend on the shared libraries.
function(elemops_link_self_contained target)
  get_property(libraries GLOBAL PROPERTY ELEMOPS_LIBRARIES)
  set(upstream ${MLIR_EXPORTED_TARGETS} ${LLVM_AVAILABLE_LIBS})
  list(FILTER upstream EXCLUDE REGEX Polly) # Debian packages it separately.
  elemops_link_archives(${target} ${libraries} ${upstream})
  get_target_property(system_libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
  target_link_libraries(${target} PRIVATE ${system_libraries})
  target_link_options(${target} PRIVATE
    LINKER:--gc-sections LINKER:--as-needed LINKER:--build-id)
  # Few systems have so new a libstdc++. The sanitizers must intercept theirs.
  if(NOT ELEMOPS_SANITIZE)
    target_link_options(${target} PRIVATE -static-libstdc++)
  endif()
endfunction()
