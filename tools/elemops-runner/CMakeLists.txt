add_executable(elemops-runner
  Benchmark.cpp
  Call.cpp
  Element.cpp
  Inputs.cpp
  Literal.cpp
  Npy.cpp
  NpyFiles.cpp
  OutputFile.cpp
  OwnedArray.cpp
  elemops-runner.cpp
)
set_source_files_properties(elemops-runner.cpp PROPERTIES
  COMPILE_DEFINITIONS ELEMOPS_VERSION="${PROJECT_VERSION}")
elemops_link_self_contained(elemops-runner)
elemops_install(elemops-runner)
