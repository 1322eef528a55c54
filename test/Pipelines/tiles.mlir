// RUN: elemops-opt %s --elemops-print-contiguity -o /dev/null 2>&1 | FileCheck %s

// The input runs on through the first three axes, and the output through the
// last two.
// CHECK: merged shape [123, 11, 5, 96, 183]
// CHECK: walk: {{.*}} tiles, {{.*}} their sides span 3 and 2 axes
// CHECK: tile_span = 3, lane_span = 2), [staged
func.func @reversed_axes(%a: tensor<183x96x123x11x5xi16>) -> tensor<5x11x123x96x183xi16> {
  %r = elemops.permute %a [4, 3, 2, 1, 0]
      : (tensor<183x96x123x11x5xi16>) -> tensor<5x11x123x96x183xi16>
  return %r : tensor<5x11x123x96x183xi16>
}

// The rows span axes beside a broadcast operand.
// CHECK: merged shape [123, 11, 5, 1831]
// CHECK: tile_span = 3), [splat, staged
func.func @broadcast(%a: tensor<1831x123x11x5xi16>, %b: tensor<11x1x1xi16>)
    -> tensor<5x11x123x1831xi16> {
  %t = elemops.permute %a [3, 2, 1, 0] : (tensor<1831x123x11x5xi16>) -> tensor<5x11x123x1831xi16>
  %r = elemops.xor %t, %b
      : (tensor<5x11x123x1831xi16>, tensor<11x1x1xi16>) -> tensor<5x11x123x1831xi16>
  return %r : tensor<5x11x123x1831xi16>
}

// Rows that are aligned one by one make a tile wider.
// CHECK: peel = each_row, tile_rows = 64, tile_columns = 256)
func.func @odd_bytes(%a: tensor<4099x4097xi8>) -> tensor<4097x4099xi8> {
  %r = elemops.permute %a [1, 0] : (tensor<4099x4097xi8>) -> tensor<4097x4099xi8>
  return %r : tensor<4097x4099xi8>
}

// The rows also span axes for an output with gaps.
// CHECK: tile_span = 2), [staged{{.*}}, strided
func.func @gaps(%a: tensor<1831x123x5xi16>, %out: memref<5x123x1831xi16, strided<[450426, 3662, 2]>>) {
  %t = elemops.permute %a [2, 1, 0] : (tensor<1831x123x5xi16>) -> tensor<5x123x1831xi16>
  elemops.store %t, %out : tensor<5x123x1831xi16>, memref<5x123x1831xi16, strided<[450426, 3662, 2]>>
  return
}

// These rows are long enough, which leaves the middle axis to the columns.
// CHECK: tile_columns = 128, lane_span = 2), [staged
!in = tensor<1831x3x2111xi16>
!out = tensor<2111x3x1831xi16>
func.func @free_axis(%a: !in) -> !out {
  %t = elemops.permute %a [2, 1, 0] : (!in) -> !out
  return %t : !out
}

// A broadcast operand keeps them from taking it.
// CHECK: tile_columns = 128), [splat, staged
func.func @free_axis_broadcast(%a: !in, %b: tensor<3x1xi16>) -> !out {
  %t = elemops.permute %a [2, 1, 0] : (!in) -> !out
  %r = elemops.xor %t, %b : (!out, tensor<3x1xi16>) -> !out
  return %r : !out
}

// So does an output with gaps, which is stored lane by lane.
// CHECK: tile_columns = 128), [staged{{.*}}, strided
!gaps = memref<2111x3x1831xi16, strided<[10986, 3662, 2]>>
func.func @free_axis_gaps(%a: !in, %out: !gaps) {
  %t = elemops.permute %a [2, 1, 0] : (!in) -> !out
  elemops.store %t, %out : !out, !gaps
  return
}
