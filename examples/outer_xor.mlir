// An outer xor. Neither broadcast is written out: a row of results is one
// splat of the left operand against vectors of the right one.
//
//   elemops-runner examples/outer_xor.mlir --benchmark \
//     --input random:5x12x1024x1 --input random:5x12x1x1024

func.func @outer_xor(%a: tensor<?x?x?x1xi64>, %b: tensor<?x?x1x?xi64>)
    -> tensor<?x?x?x?xi64> {
  %r = elemops.xor %a, %b
      : (tensor<?x?x?x1xi64>, tensor<?x?x1x?xi64>) -> tensor<?x?x?x?xi64>
  return %r : tensor<?x?x?x?xi64>
}
