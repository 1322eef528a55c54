// RUN: elemops-opt %s --elemops-linalg-to-vector --canonicalize --cse \
// RUN:   | FileCheck %s --implicit-check-not=linalg.generic

#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#line = {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
#plane = {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: @slots_and_edges
// CHECK: scf.forall
// CHECK:   scf.forall (%{{.*}}) in (256)
// CHECK:     vector.load {{.*}} {alignment = 16 : i64} {{.*}} vector<8xi16>
// CHECK:     vector.store {{.*}} {alignment = 16 : i64}
// CHECK:     } else {
// CHECK:       memref.load
// CHECK:       memref.store
// CHECK:   } {mapping = [#gpu.thread<x>]}
// CHECK: } {elemops_kernel.grid, mapping = [#gpu.block<x>]}
func.func @slots_and_edges(%a: memref<?xi16>, %b: memref<?xi16>) {
  linalg.generic #line ins(%a : memref<?xi16>) outs(%b : memref<?xi16>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), rows(lanes = 8, index = 32),
        [window(chunk = 16), window(chunk = 16)]>} {
  ^bb0(%x: i16, %unused: i16):
    linalg.yield %x : i16
  }
  return
}

// CHECK-LABEL: @booleans_are_bytes
// CHECK: vector.load {{.*}} vector<16xi8>
// CHECK: arith.cmpi ne
// CHECK: arith.extui {{.*}} to vector<16xi8>
func.func @booleans_are_bytes(%a: memref<?xi1>, %b: memref<?xi1>) {
  linalg.generic #line ins(%a : memref<?xi1>) outs(%b : memref<?xi1>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), rows(lanes = 16), [window(chunk = 16), window(chunk = 16)]>} {
  ^bb0(%x: i1, %unused: i1):
    linalg.yield %x : i1
  }
  return
}

// CHECK-LABEL: @reversed_every_other
// CHECK-COUNT-2: vector.load {{.*}} vector<4xi32>
// CHECK: vector.shuffle {{.*}} [7, 5, 3, 1]
func.func @reversed_every_other(%a: memref<?xi32, strided<[-2], offset: ?>>, %b: memref<?xi32>) {
  linalg.generic #line ins(%a : memref<?xi32, strided<[-2], offset: ?>>) outs(%b : memref<?xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), rows(lanes = 4, tail = 1),
        [window(step = -2, chunk = 16), window(chunk = 16)]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @shifted
// CHECK-COUNT-2: vector.load {{.*}} {alignment = 16 : i64}
// CHECK-COUNT-4: arith.shrui {{.*}} : i64
// CHECK: vector.store
func.func @shifted(%a: memref<?xi8>, %b: memref<?xi8>) {
  linalg.generic #line ins(%a : memref<?xi8>) outs(%b : memref<?xi8>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), rows(lanes = 16, head = 16, tail = 16),
        [window(chunk = 16, shifted = 1), window(chunk = 16)]>} {
  ^bb0(%x: i8, %unused: i8):
    linalg.yield %x : i8
  }
  return
}

// Only the host divides.
// CHECK-LABEL: @general
// CHECK: arith.divui
// CHECK: scf.forall
// CHECK-NOT: arith.{{div|rem}}
// CHECK: arith.mului_extended {{.*}} : i32
// CHECK-NOT: arith.{{div|rem}}
// CHECK: memref.store
func.func @general(%a: memref<?x?xi8>, %b: memref<?x?xi8>) {
  linalg.generic #plane ins(%a : memref<?x?xi8>) outs(%b : memref<?x?xi8>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), rows(rank = 2, index = 32), [strided, strided]>} {
  ^bb0(%x: i8, %unused: i8):
    linalg.yield %x : i8
  }
  return
}

// CHECK-LABEL: @transposed
// CHECK: %[[TILE:.*]] = memref.alloc() {{.*}} memref<1056xi32, #gpu.address_space<workgroup>>
// CHECK: vector.load {{.*}} vector<4xi32>
// CHECK: vector.store %{{.*}}, %[[TILE]]
// CHECK: gpu.barrier
// CHECK-COUNT-4: memref.load %[[TILE]]
// CHECK: vector.store
func.func @transposed(%a: memref<?x?xi32, strided<[1, ?]>>, %b: memref<?x?xi32>) {
  linalg.generic #plane ins(%a : memref<?x?xi32, strided<[1, ?]>>) outs(%b : memref<?x?xi32>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), tiles(rank = 2, lanes = 4, tile_rows = 32, tile_columns = 32),
        [staged(chunk = 16), window(chunk = 16)]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}

// CHECK-LABEL: @exchanged
// CHECK: %[[BUFFER:.*]] = memref.alloc() {{.*}} memref<1024xi32, #gpu.address_space<workgroup>>
// CHECK: vector.store %{{.*}}, %[[BUFFER]]
// CHECK: gpu.barrier
// CHECK: scf.for
// CHECK:   memref.load %[[BUFFER]]
func.func @exchanged(%a: memref<?xi32>, %b: memref<?xi32, strided<[2]>>) {
  linalg.generic #line ins(%a : memref<?xi32>) outs(%b : memref<?xi32, strided<[2]>>)
      attrs = {elemops_kernel.plan = #elemops_kernel.plan<
        gpu(16), rows(lanes = 4), [window(chunk = 16), strided(exchanged = 1)]>} {
  ^bb0(%x: i32, %unused: i32):
    linalg.yield %x : i32
  }
  return
}
