add_executable(elemops-verify
  Campaign.cpp
  Casts.cpp
  Compare.cpp
  Divisions.cpp
  Idiom.cpp
  IdiomCheck.cpp
  LargeArrays.cpp
  ProgramBuilder.cpp
  RandomArrays.cpp
  RandomCase.cpp
  RandomProgram.cpp
  Shrink.cpp
  Sweep.cpp
  elemops-verify.cpp
)
target_include_directories(elemops-verify PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Runtime)
# The oracles keep up with the kernels only on AVX2's vectors.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set_source_files_properties(Casts.cpp Divisions.cpp LargeArrays.cpp PROPERTIES
    COMPILE_OPTIONS "-O3;-march=x86-64-v3")
endif()
elemops_link_self_contained(elemops-verify)
