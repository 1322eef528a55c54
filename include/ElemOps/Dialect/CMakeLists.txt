add_subdirectory(ElemOps/IR)
add_subdirectory(ElemOps/Transforms)
add_subdirectory(Kernel/IR)
add_subdirectory(Kernel/Transforms)
