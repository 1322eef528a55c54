// RUN: elemops-opt %s --elemops-linalg-to-vector --split-input-file --verify-diagnostics

#i = affine_map<(i) -> (i)>
func.func @reads_its_output(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan, but is not in kernel form}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), rows, [strided, strided]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %old : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @rank(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has 1 loops, but a plan of rank 2}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), rows(rank = 2), [strided, strided]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @accesses(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan without one access per operand and field}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), rows, [strided]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @lanes(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan that its operands cannot follow}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), rows(lanes = 3), [window, window]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @writes_between_elements(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan that its operands cannot follow}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), rows, [window, window(step = 2)]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @no_box(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan of boxes, so its last 1 inputs must be i64s that its body does not use}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), boxes, [window, window]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @index_in_box(%extent: i64, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan of boxes, but reads a loop index}}
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<gpu(16), boxes(pool = 1024), [strided]>}
      ins(%extent : i64) outs(%b : memref<?xi16>) {
  ^bb0(%number: i64, %old: i16):
    %i = linalg.index 0 : index
    %x = arith.index_cast %i : index to i16
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i) -> (i)>
func.func @loops_without_a_box(%a: memref<?xi16>, %b: memref<?xi16>) {
  // expected-error @+1 {{has a plan that its operands cannot follow}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16), rows, [strided(loops = 1), strided]>}
      ins(%a : memref<?xi16>) outs(%b : memref<?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}

// -----

#i = affine_map<(i, j) -> (i, j)>
func.func @spans_past_the_rank(%a: memref<?x?xi16>, %b: memref<?x?xi16>) {
  // expected-error @+1 {{has a plan that its operands cannot follow}}
  linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel", "parallel"],
      elemops_kernel.plan = #elemops_kernel.plan<cpu(16),
        tiles(rank = 2, tile_rows = 8, tile_columns = 8, lane_span = 2), [staged, window]>}
      ins(%a : memref<?x?xi16>) outs(%b : memref<?x?xi16>) {
  ^bb0(%x: i16, %old: i16):
    linalg.yield %x : i16
  }
  return
}
