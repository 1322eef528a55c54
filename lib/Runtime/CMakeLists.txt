add_elemops_library(ElemOpsRuntime
  Array.cpp
  Locks.cpp
  Program.cpp
  Call/BoundLaunch.cpp
  Call/Call.cpp
  Call/Checks.cpp
  Call/RecentCalls.cpp
  Call/Results.cpp
  Call/Schedule.cpp
  Call/Temporaries.cpp
  Compiler/Compiler.cpp
  Compiler/DiskCache.cpp
  Compiler/Entry.cpp
  Compiler/Flatten.cpp
  Compiler/FlattenMemRefs.cpp
  Compiler/Function.cpp
  Compiler/HostCode.cpp
  Compiler/HostCodeSlice.cpp
  Compiler/Kernel.cpp
  Compiler/Lowering.cpp
  Compiler/Parameters.cpp
  Compiler/RewritePTX.cpp
  Compiler/Target.cpp
  Devices/BFloatBits.cpp
  Devices/CPU.cpp
  Devices/CUDA.cpp
  Devices/CUDADriver.cpp
  Devices/Device.cpp
  Devices/HostDevice.cpp
  Devices/HostObject.cpp
  Devices/Simulator/Grid.cpp
  Devices/Simulator/Intrinsics.cpp
  Devices/Simulator/Memory.cpp
  Devices/Simulator/Retarget.cpp
  Devices/Simulator/Simulator.cpp
  Devices/ThreadPool.cpp

  LINK_LIBS ElemOpsAnalysis ElemOpsDialect ElemOpsLayout ElemOpsPipelines
    ElemOpsReference ElemOpsSupport ${CMAKE_DL_LIBS}
  MLIR_LIBS MLIRBuiltinToLLVMIRTranslation MLIRGPUToLLVMIRTranslation
    MLIRLLVMToLLVMIRTranslation MLIRNVVMToLLVMIRTranslation MLIRParser
    MLIRTargetLLVMIRExport MLIRTosaDialect
)
elemops_unity_group(ElemOpsRuntime mlir
  Compiler/Compiler.cpp Compiler/Entry.cpp Compiler/Flatten.cpp
  Compiler/FlattenMemRefs.cpp Compiler/Function.cpp Compiler/Kernel.cpp
  Compiler/Lowering.cpp)
elemops_unity_group(ElemOpsRuntime llvm
  Compiler/RewritePTX.cpp Devices/BFloatBits.cpp Devices/Simulator/Retarget.cpp)
target_include_directories(ElemOpsRuntime PRIVATE .)
target_include_directories(ElemOpsRuntime SYSTEM PRIVATE
  ${ELEMOPS_CUDA_INCLUDE_DIR})
# The disk cache tells builds of the compiler apart by this.
target_link_options(ElemOpsRuntime INTERFACE LINKER:--build-id)

add_subdirectory(AheadOfTime)
