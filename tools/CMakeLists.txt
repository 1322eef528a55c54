add_subdirectory(elemops-opt)
add_subdirectory(elemops-runner)
