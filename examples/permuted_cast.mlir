// A cast between two (2, 617, 7873) arrays that are both permuted (1, 2, 0).
// Put back in memory order, their axes merge into one contiguous run.
//
//   elemops-runner examples/permuted_cast.mlir --explain --benchmark \
//     --input random:617x7873x2 --input random:617x7873x2

!source = memref<617x7873x2xi32, strided<[7873, 1, 4857641]>>
!target = memref<617x7873x2xf32, strided<[7873, 1, 4857641]>>

func.func @permuted_cast(%source: !source, %target: !target) {
  %integers = elemops.load %source : !source
  %floats = elemops.cast %integers
      : (tensor<617x7873x2xi32>) -> tensor<617x7873x2xf32>
  elemops.store %floats, %target : tensor<617x7873x2xf32>, !target
  return
}
