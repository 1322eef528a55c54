cmake_minimum_required(VERSION 4.4)
project(ElemOps VERSION 0.1.0 LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
include(CMakeDependentOption)
option(ELEMOPS_BUILD_RUNTIME "Build the JIT and the runner, which need cuda.h"
  ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(ELEMOPS_BUILD_PYTHON "Build the Python package"
  ${PROJECT_IS_TOP_LEVEL} ELEMOPS_BUILD_RUNTIME OFF)
cmake_dependent_option(ELEMOPS_BUILD_TESTS "Build ElemOps' tests"
  ${PROJECT_IS_TOP_LEVEL} ELEMOPS_BUILD_RUNTIME OFF)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The library's version also covers Clang, which takes it from GCC.
include(CheckSourceCompiles)
check_source_compiles(CXX [[
  #include <version>
  #ifdef _GLIBCXX_RELEASE
  static_assert(_GLIBCXX_RELEASE >= 16);
  #endif
  int main() {}
]] ELEMOPS_HAS_GCC_16)
if(NOT ELEMOPS_HAS_GCC_16)
  unset(ELEMOPS_HAS_GCC_16 CACHE) # Ask again once the compiler is upgraded.
  message(FATAL_ERROR "ElemOps needs GCC 16 or later, or Clang with its libstdc++")
endif()

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR
    "ElemOps needs MLIR 22, but ${MLIR_DIR} is ${LLVM_PACKAGE_VERSION}")
endif()

list(APPEND CMAKE_MODULE_PATH
  ${PROJECT_SOURCE_DIR}/cmake ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(GNUInstallDirs)
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include(AddElemOps)

if(ELEMOPS_BUILD_RUNTIME)
  # ./setup puts the Python packages in .venv.
  find_program(Python3_EXECUTABLE python3 HINTS ${PROJECT_SOURCE_DIR}/.venv/bin)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  find_package(CUDAFiles REQUIRED)
endif()

add_subdirectory(include/ElemOps)
add_subdirectory(lib)
add_subdirectory(tools)
if(ELEMOPS_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(ELEMOPS_BUILD_TESTS)
  add_subdirectory(test)
endif()
include(InstallElemOps)
