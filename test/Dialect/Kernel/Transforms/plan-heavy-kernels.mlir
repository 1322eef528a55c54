// RUN: elemops-opt %s --elemops-plan-kernels=vector-bytes=32 | FileCheck %s

#id = affine_map<(i, j) -> (i, j)>
#map = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: @one_row
//       CHECK: lanes = 32{{[,)]}}
!one_row = memref<64x20xi32, strided<[20, 1]>>
func.func @one_row(%a: !one_row, %b: !one_row) {
  linalg.generic #map ins(%a : !one_row) outs(%b : !one_row) {
  ^bb0(%x: i32, %unused: i32):
    %q, %r = elemops_kernel.divmod floor signed %x, %x : i32
    linalg.yield %q : i32
  }
  return
}

// CHECK-LABEL: @long_rows
//       CHECK: lanes = 32{{[,)]}}
!long_rows = memref<64x130xi32, strided<[131, 1]>>
func.func @long_rows(%a: !long_rows, %b: !long_rows) {
  linalg.generic #map ins(%a : !long_rows) outs(%b : !long_rows) {
  ^bb0(%x: i32, %unused: i32):
    %q, %r = elemops_kernel.divmod floor signed %x, %x : i32
    linalg.yield %q : i32
  }
  return
}

// CHECK-LABEL: @medium_rows
//       CHECK: lanes = 16{{[,)]}}
!medium_rows = memref<64x70xi32, strided<[71, 1]>>
func.func @medium_rows(%a: !medium_rows, %b: !medium_rows) {
  linalg.generic #map ins(%a : !medium_rows) outs(%b : !medium_rows) {
  ^bb0(%x: i32, %unused: i32):
    %q, %r = elemops_kernel.divmod floor signed %x, %x : i32
    linalg.yield %q : i32
  }
  return
}

// CHECK-LABEL: @short_rows
//       CHECK: lanes = 8{{[,)]}}
!short_rows = memref<64x40xi32, strided<[41, 1]>>
func.func @short_rows(%a: !short_rows, %b: !short_rows) {
  linalg.generic #map ins(%a : !short_rows) outs(%b : !short_rows) {
  ^bb0(%x: i32, %unused: i32):
    %q, %r = elemops_kernel.divmod floor signed %x, %x : i32
    linalg.yield %q : i32
  }
  return
}
