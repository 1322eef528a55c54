// RUN: elemops-opt %s --elemops-print-contiguity -o /dev/null 2>&1 | FileCheck %s --check-prefix=PLAN
// RUN: elemops-opt %s --elemops-lower-to-gpu | FileCheck %s --check-prefix=GPU
// RUN: elemops-opt %s --elemops-lower-to-nvvm --gpu-module-to-binary=format=isa \
// RUN:   | FileCheck %s --check-prefix=PTX
// RUN: elemops-opt %s --elemops-lower-to-kernels --elemops-plan-kernels | FileCheck %s --check-prefix=CPU

// Both operands are contiguous along one short axis, so no tile separates them.
// PLAN: merged shape [123, 96, 5, 11, 13]
// PLAN: walk: {{.*}} x 11 x 13 boxes
// PLAN: [boxed(loops = {{[0-9]}}), strided]

// A box needs no guard, as it assumes no alignment.
// GPU-LABEL: func.func @outer_axes
// GPU-NOT: scf.if
// GPU: gpu.launch_func
// GPU-LABEL: gpu.func @kernel_outer_axes
// GPU: nvgpu.device_async_copy
// GPU: nvgpu.device_async_wait
// GPU-NEXT: gpu.barrier

// PTX: cp.async.cg.shared.global
// CPU-LABEL: @outer_axes
// CPU: cpu({{[0-9]+}}), boxes
// CPU-LABEL: @short_rows
func.func @outer_axes(%a: tensor<11x5x96x123x13xi16>) -> tensor<123x96x5x11x13xi16> {
  %r = elemops.permute %a [3, 2, 1, 0, 4]
      : (tensor<11x5x96x123x13xi16>) -> tensor<123x96x5x11x13xi16>
  return %r : tensor<123x96x5x11x13xi16>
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

// A flat walk would load these padded rows a byte at a time.
// PLAN: merged shape [2000003, 101]
// PLAN: plan: gpu(16), boxes
func.func @padded_bytes(%a: tensor<2000003x103xi8>) -> tensor<2000003x101xi8> {
  %r = elemops.slice %a[:, 1:-1] : (tensor<2000003x103xi8>) -> tensor<2000003x101xi8>
  return %r : tensor<2000003x101xi8>
}

// Row by row, each window would skip what a later row needs.
// PLAN: merged shape [4, 2000003, 4]
// PLAN: plan: gpu(16), boxes
func.func @gaps(%a: tensor<4x2000003x4xi16>) -> tensor<4x2000003x4xi16> {
  %r = elemops.permute %a [2, 1, 0] : tensor<4x2000003x4xi16>
  return %r : tensor<4x2000003x4xi16>
}

// With fields, neighbouring threads would gather over a hundred elements apart.
// PLAN: merged shape [2, 31122, 3]
// PLAN: plan: gpu(16), boxes
func.func @narrow_result(%a: tensor<2x31122x12xi32>, %b: tensor<2x1x3xi32>) -> tensor<2x31122x3xi1> {
  %x = elemops.slice %a[:, :, ::4] : (tensor<2x31122x12xi32>) -> tensor<2x31122x3xi32>
  %r = elemops.cmp lt %x, %b : (tensor<2x31122x3xi32>, tensor<2x1x3xi32>) -> tensor<2x31122x3xi1>
  return %r : tensor<2x31122x3xi1>
}
