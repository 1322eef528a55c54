// RUN: elemops-opt %s --emit-bytecode | elemops-opt | elemops-opt | FileCheck %s

// CHECK-LABEL: @divmod
// CHECK: elemops_kernel.divmod floor signed %{{.*}}, %{{.*}} : i16
// CHECK: elemops_kernel.divmod ceil nonzero %{{.*}}, %{{.*}} : vector<4xi32>
func.func @divmod(%a: i16, %b: vector<4xi32>) {
  %0:2 = elemops_kernel.divmod floor signed %a, %a : i16
  %1:2 = elemops_kernel.divmod ceil nonzero %b, %b : vector<4xi32>
  return
}

// Options that have their default values are left out.
// CHECK: #elemops_kernel.plan<gpu(16), tiles(rank = 2, lanes = 4, peel = each_row, tile_rows = 8, tile_columns = 8), [staged(step = -2, chunk = 4, shifted = 1), splat]>
func.func private @plan() attributes {
  plan = #elemops_kernel.plan<gpu(16),
    tiles(rank = 2, lanes = 4, unroll = 1, peel = each_row, tile_rows = 8, tile_columns = 8),
    [staged(step = -2, chunk = 4, shifted = 1), splat(step = 1)]>
}
