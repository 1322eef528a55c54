// RUN: elemops-opt %s --elemops-print-contiguity -o /dev/null 2>&1 | FileCheck %s --check-prefix=PLAN
// RUN: elemops-opt %s --elemops-lower-to-gpu | FileCheck %s --check-prefix=GPU
// RUN: elemops-opt %s --elemops-lower-to-nvvm --gpu-module-to-binary=format=isa \
// RUN:   | FileCheck %s --check-prefix=PTX
// RUN: elemops-opt %s --elemops-lower-to-kernels --elemops-plan-kernels | FileCheck %s --check-prefix=CPU

// No tile of two axes holds long runs of both operands.
// PLAN: merged shape [5, 11, 123, 96, 183]
// PLAN: walk: 5 x 11 x {{.*}} boxes
// PLAN: [boxed(loops = {{[0-9]}}), strided]

// A box needs no guard, as it assumes no alignment.
// GPU-LABEL: func.func @reversed_axes
// GPU-NOT: scf.if
// GPU: gpu.launch_func
// GPU-LABEL: gpu.func @kernel_reversed_axes
// GPU: nvgpu.device_async_copy
// GPU: nvgpu.device_async_wait
// GPU-NEXT: gpu.barrier

// PTX: cp.async.cg.shared.global
// CPU-LABEL: @reversed_axes
// CPU: cpu({{[0-9]+}}), boxes
// CPU-LABEL: @short_rows
func.func @reversed_axes(%a: tensor<183x96x123x11x5xi16>) -> tensor<5x11x123x96x183xi16> {
  %r = elemops.permute %a [4, 3, 2, 1, 0]
      : (tensor<183x96x123x11x5xi16>) -> tensor<5x11x123x96x183xi16>
  return %r : tensor<5x11x123x96x183xi16>
}

// The output's runs are long enough to be stored as vectors.
// PLAN: merged shape [1000003, 35]
// PLAN: [boxed(loops = 1), boxed]
func.func @short_rows(%a: tensor<35x1000003xi8>) -> tensor<1000003x35xi8> {
  %r = elemops.permute %a [1, 0] : (tensor<35x1000003xi8>) -> tensor<1000003x35xi8>
  return %r : tensor<1000003x35xi8>
}

// A box is chosen for exact strides, so a dynamic shape has none.
// PLAN: merged shape [1024, 35]
// PLAN: plan: gpu(16), tiles
func.func @dynamic(%a: tensor<35x?xi8>) -> tensor<?x35xi8> {
  %r = elemops.permute %a [1, 0] : (tensor<35x?xi8>) -> tensor<?x35xi8>
  return %r : tensor<?x35xi8>
}
