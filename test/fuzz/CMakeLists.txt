# The runner's sources are compiled again here, to record their coverage.
set(runner ${PROJECT_SOURCE_DIR}/tools/elemops-runner)
# Unlike -fsanitize=fuzzer-no-link, this suits the precompiled header.
target_compile_options(ElemOpsDialect PRIVATE
  -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)

add_custom_target(check-elemops-fuzz
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run.py
    ${PROJECT_BINARY_DIR}
  USES_TERMINAL)

function(add_fuzzer name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${runner})
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  elemops_link_self_contained(${name})
  add_dependencies(check-elemops-fuzz ${name})
endfunction()

add_fuzzer(elemops-fuzz-dialect DialectFuzzer.cpp)
add_fuzzer(elemops-fuzz-npy NpyFuzzer.cpp ${runner}/Npy.cpp)
add_fuzzer(elemops-fuzz-value ValueFuzzer.cpp ${runner}/Element.cpp
  ${runner}/Literal.cpp ${runner}/OwnedArray.cpp)
