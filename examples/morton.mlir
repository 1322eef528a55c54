// 3-D Morton codes: interleaves the low 21 bits of each point's x, y and z,
// with x in the lowest bit.
//
//   elemops-runner examples/morton.mlir \
//     --input 'dense<[[1, 0, 0], [5, 9, 1]]> : tensor<2x3xui32>'

func.func @morton(%points: tensor<?x3xui32>) -> tensor<?xui64> {
  %wide = elemops.cast %points : (tensor<?x3xui32>) -> tensor<?x3xui64>
  %used = elemops.constant dense<0x1FFFFF> : tensor<ui64>
  %bits0 = elemops.and %wide, %used
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>

  // Each step halves the groups of bits, until two zeros follow every bit.
  %by32 = elemops.constant dense<32> : tensor<ui64>
  %mask1 = elemops.constant dense<0x001F00000000FFFF> : tensor<ui64>
  %moved1 = elemops.shl %bits0, %by32
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>
  %both1 = elemops.or %bits0, %moved1 : tensor<?x3xui64>
  %bits1 = elemops.and %both1, %mask1
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>

  %by16 = elemops.constant dense<16> : tensor<ui64>
  %mask2 = elemops.constant dense<0x001F0000FF0000FF> : tensor<ui64>
  %moved2 = elemops.shl %bits1, %by16
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>
  %both2 = elemops.or %bits1, %moved2 : tensor<?x3xui64>
  %bits2 = elemops.and %both2, %mask2
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>

  %by8 = elemops.constant dense<8> : tensor<ui64>
  %mask3 = elemops.constant dense<0x100F00F00F00F00F> : tensor<ui64>
  %moved3 = elemops.shl %bits2, %by8
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>
  %both3 = elemops.or %bits2, %moved3 : tensor<?x3xui64>
  %bits3 = elemops.and %both3, %mask3
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>

  %by4 = elemops.constant dense<4> : tensor<ui64>
  %mask4 = elemops.constant dense<0x10C30C30C30C30C3> : tensor<ui64>
  %moved4 = elemops.shl %bits3, %by4
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>
  %both4 = elemops.or %bits3, %moved4 : tensor<?x3xui64>
  %bits4 = elemops.and %both4, %mask4
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>

  %by2 = elemops.constant dense<2> : tensor<ui64>
  %mask5 = elemops.constant dense<0x1249249249249249> : tensor<ui64>
  %moved5 = elemops.shl %bits4, %by2
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>
  %both5 = elemops.or %bits4, %moved5 : tensor<?x3xui64>
  %bits5 = elemops.and %both5, %mask5
      : (tensor<?x3xui64>, tensor<ui64>) -> tensor<?x3xui64>

  %lanes = elemops.iota [3] axis 0 : tensor<3xui64>
  %placed = elemops.shl %bits5, %lanes
      : (tensor<?x3xui64>, tensor<3xui64>) -> tensor<?x3xui64>
  %x = elemops.slice %placed[:, 0] : (tensor<?x3xui64>) -> tensor<?xui64>
  %y = elemops.slice %placed[:, 1] : (tensor<?x3xui64>) -> tensor<?xui64>
  %z = elemops.slice %placed[:, 2] : (tensor<?x3xui64>) -> tensor<?xui64>
  %xy = elemops.or %x, %y : tensor<?xui64>
  %codes = elemops.or %xy, %z : tensor<?xui64>
  return %codes : tensor<?xui64>
}
