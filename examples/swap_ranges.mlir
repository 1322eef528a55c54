// Swaps two ranges in place. The zipped form takes them as one value, and
// compiles to the same kernel.
//
//   elemops-runner examples/swap_ranges.mlir --entry zipped --benchmark \
//     --input random:16777216 --input random:16777216

!range = memref<?xi64>
!values = tensor<?xi64>

func.func @unzipped(%a: !range, %b: !range) {
  %x = elemops.load %a : !range
  %y = elemops.load %b : !range
  elemops.store %y, %a : !values, !range
  elemops.store %x, %b : !values, !range
  return
}

func.func @zipped(%ranges: tuple<!range, !range>) {
  %a, %b = elemops.unzip %ranges : (tuple<!range, !range>) -> (!range, !range)
  %x = elemops.load %a : !range
  %y = elemops.load %b : !range
  elemops.store %y, %a : !values, !range
  elemops.store %x, %b : !values, !range
  return
}
