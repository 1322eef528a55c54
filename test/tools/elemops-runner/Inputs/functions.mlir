// The functions that these tests run.

func.func @floordiv(%a: tensor<?xi16>, %b: tensor<?xi16>) -> tensor<?xi16> {
  %r = elemops.floordiv %a, %b : tensor<?xi16>
  return %r : tensor<?xi16>
}

func.func @by_scalar(%a: tensor<?xi16>, %b: tensor<i16>) -> tensor<?xi16> {
  %r = elemops.floordiv %a, %b : (tensor<?xi16>, tensor<i16>) -> tensor<?xi16>
  return %r : tensor<?xi16>
}

func.func @matrix(%a: tensor<?x?xi16>) -> tensor<?x?xi16> {
  return %a : tensor<?x?xi16>
}

func.func @three(%a: tensor<3xi16>) -> tensor<3xi16> {
  return %a : tensor<3xi16>
}

func.func @scalars(%a: tensor<i1>, %b: tensor<si8>, %c: tensor<ui128>, %d: tensor<f16>)
    -> (tensor<i1>, tensor<si8>, tensor<ui128>, tensor<f16>) {
  return %a, %b, %c, %d : tensor<i1>, tensor<si8>, tensor<ui128>, tensor<f16>
}

func.func @exchange(%new: tensor<?xi16>, %m: memref<?xi16, strided<[2], offset: 1>>)
    -> tensor<?xi16> {
  %old = elemops.load %m : memref<?xi16, strided<[2], offset: 1>>
  elemops.store %new, %m : tensor<?xi16>, memref<?xi16, strided<[2], offset: 1>>
  return %old : tensor<?xi16>
}

func.func @one_cell(%m: memref<?xi16, strided<[0]>>) -> tensor<?xi16> {
  %a = elemops.load %m : memref<?xi16, strided<[0]>>
  return %a : tensor<?xi16>
}

func.func @head(%a: tensor<?xi16>) -> tensor<?xi16> {
  %l = elemops.slice %a[:100] : tensor<?xi16>
  %r = elemops.slice %a[1:101] : tensor<?xi16>
  %d = elemops.sub %r, %l : tensor<?xi16>
  return %d : tensor<?xi16>
}
