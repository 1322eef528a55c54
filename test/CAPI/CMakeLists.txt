add_executable(elemops-capi-test call.c)
target_link_libraries(elemops-capi-test PRIVATE elemops)

# Builds the manual's example in `language`.
function(add_manual_example language library)
  set(page ${PROJECT_SOURCE_DIR}/docs/c-api.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} text)
  string(REGEX MATCH "```${language}\n([^`]*)```" _ "${text}")
  file(CONFIGURE OUTPUT manual.${language} CONTENT "${CMAKE_MATCH_1}" @ONLY)
  add_executable(elemops-manual-${language}
    ${CMAKE_CURRENT_BINARY_DIR}/manual.${language})
  target_link_libraries(elemops-manual-${language} PRIVATE ${library})
  set_property(TARGET elemops-manual-${language}
    PROPERTY EXPORT_COMPILE_COMMANDS OFF)
endfunction()

add_manual_example(c elemops)
add_manual_example(cpp ElemOpsRuntime)
