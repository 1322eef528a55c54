# Finds the two files that ElemOps takes from CUDA: cuda.h, to call the driver
# that is loaded at run time, and ptxas, to assemble the PTX in the tests. They
# come from an installed toolkit, else from NVIDIA's wheels.
#
# Sets ELEMOPS_CUDA_INCLUDE_DIR and ELEMOPS_PTXAS.

find_program(ELEMOPS_NVCC nvcc)
mark_as_advanced(ELEMOPS_NVCC)
set(roots ${CUDAToolkit_ROOT} $ENV{CUDAToolkit_ROOT} $ENV{CUDA_PATH})
if(ELEMOPS_NVCC)
  file(REAL_PATH ${ELEMOPS_NVCC} nvcc)
  cmake_path(GET nvcc PARENT_PATH nvcc_dir)
  cmake_path(GET nvcc_dir PARENT_PATH toolkit)
  list(APPEND roots ${toolkit})
endif()
list(APPEND roots /usr/local/cuda ${Python3_SITEARCH}/nvidia/cu13)

find_path(ELEMOPS_CUDA_INCLUDE_DIR cuda.h HINTS ${roots} PATH_SUFFIXES include
  DOC "The folder that holds cuda.h")
find_program(ELEMOPS_PTXAS ptxas HINTS ${roots} PATH_SUFFIXES bin
  DOC "NVIDIA's PTX assembler")

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(CUDAFiles
  REQUIRED_VARS ELEMOPS_CUDA_INCLUDE_DIR ELEMOPS_PTXAS
  REASON_FAILURE_MESSAGE
    "Install a CUDA toolkit, or run ./setup, which installs NVIDIA's wheels.")
