// `not` of arrays that are not contiguous: bitwise on integers, and logical on
// Booleans, where any byte but 0 is true.
//
//   elemops-runner examples/strided_not.mlir --entry every_other \
//     --input random:4096x8192 --check

func.func @every_other(%a: tensor<?x?xi16>) -> tensor<?x?xi16> {
  %view = elemops.slice %a[:, ::2] : (tensor<?x?xi16>) -> tensor<?x?xi16>
  %r = elemops.not %view : tensor<?x?xi16>
  return %r : tensor<?x?xi16>
}

func.func @inner_columns(%mask: tensor<?x?xi1>) -> tensor<?x?xi1> {
  %view = elemops.slice %mask[:, 3:-2] : (tensor<?x?xi1>) -> tensor<?x?xi1>
  %r = elemops.not %view : tensor<?x?xi1>
  return %r : tensor<?x?xi1>
}
