// Unpacks 12-bit pixels, two to three bytes as in MIPI RAW12: the high bits of
// each, then a byte with the low bits of both. The reshapes and slices become
// strides, so the kernel neither divides nor gathers.
//
//   elemops-runner examples/unpack_12bit.mlir \
//     --input 'dense<[0xAB, 0x12, 0x3C]> : tensor<3xui8>'

func.func @unpack_12bit(%packed: tensor<?xui8>) -> tensor<?xui16> {
  %mask = elemops.constant dense<15> : tensor<ui16>
  %four = elemops.constant dense<4> : tensor<ui16>
  %wide = elemops.cast %packed : (tensor<?xui8>) -> tensor<?xui16>
  %triples = elemops.reshape %wide to [-1, 3]
      : (tensor<?xui16>) -> tensor<?x3xui16>
  %byte0 = elemops.slice %triples[:, 0] : (tensor<?x3xui16>) -> tensor<?xui16>
  %byte1 = elemops.slice %triples[:, 1] : (tensor<?x3xui16>) -> tensor<?xui16>
  %byte2 = elemops.slice %triples[:, 2] : (tensor<?x3xui16>) -> tensor<?xui16>

  %high0 = elemops.shl %byte0, %four
      : (tensor<?xui16>, tensor<ui16>) -> tensor<?xui16>
  %high1 = elemops.shl %byte1, %four
      : (tensor<?xui16>, tensor<ui16>) -> tensor<?xui16>
  %low0 = elemops.and %byte2, %mask
      : (tensor<?xui16>, tensor<ui16>) -> tensor<?xui16>
  %low1 = elemops.shr %byte2, %four
      : (tensor<?xui16>, tensor<ui16>) -> tensor<?xui16>
  %even = elemops.or %high0, %low0 : tensor<?xui16>
  %odd = elemops.or %high1, %low1 : tensor<?xui16>

  %pairs = elemops.stack %even, %odd axis 1
      : (tensor<?xui16>, tensor<?xui16>) -> tensor<?x2xui16>
  %pixels = elemops.reshape %pairs to [-1]
      : (tensor<?x2xui16>) -> tensor<?xui16>
  return %pixels : tensor<?xui16>
}
