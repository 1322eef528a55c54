# A compiler of its own that adopts ElemOps. See docs/embedding.md.
cmake_minimum_required(VERSION 4.4)
project(TinyCompiler LANGUAGES C CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(ELEMOPS_SOURCE_DIR)
  add_subdirectory(${ELEMOPS_SOURCE_DIR} elemops EXCLUDE_FROM_ALL)
else()
  find_package(ElemOps 0.1 REQUIRED)
endif()

add_executable(tiny-compiler tiny-compiler.cpp)
target_link_libraries(tiny-compiler PRIVATE ElemOps::Pipelines)

add_executable(tiny-compiler-c tiny-compiler.c)
target_link_libraries(tiny-compiler-c PRIVATE ElemOps::CAPIDialect)
