add_executable(elemops-unit-tests
  CUDATest.cpp
  CacheTest.cpp
  CallTest.cpp
  InterpreterTest.cpp
  HostCodeTest.cpp
  OverlapTest.cpp
  ProgramTest.cpp
  RangeTest.cpp
  ReplayTest.cpp
  ResourceTest.cpp
  RewritePTXTest.cpp
  RewriteTest.cpp
  SimulatorTest.cpp
  TestSupport.cpp
  WarmCallTest.cpp
)
elemops_unity_group(elemops-unit-tests mlir
  InterpreterTest.cpp RangeTest.cpp RewriteTest.cpp)
target_include_directories(elemops-unit-tests PRIVATE
  ${PROJECT_SOURCE_DIR}/lib/Runtime)
target_include_directories(elemops-unit-tests SYSTEM PRIVATE
  ${ELEMOPS_CUDA_INCLUDE_DIR})
target_link_libraries(elemops-unit-tests PRIVATE GTest::gtest_main)
target_link_options(elemops-unit-tests PRIVATE
  LINKER:--wrap=malloc LINKER:--wrap=_Znwm)
elemops_link_self_contained(elemops-unit-tests)
