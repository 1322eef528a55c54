add_executable(elemops-capi-test call.c)
target_link_libraries(elemops-capi-test PRIVATE elemops)
