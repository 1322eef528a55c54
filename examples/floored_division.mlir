// Floored division and its remainder, as in Python, at the speed of a xor.
//
//   elemops-runner examples/floored_division.mlir --entry floordiv_i16 \
//     --input random:1024x77824 --input random:1024x77824 --benchmark

func.func @floordiv_i16(%a: tensor<?x?xi16>, %b: tensor<?x?xi16>)
    -> tensor<?x?xi16> {
  %r = elemops.floordiv %a, %b : tensor<?x?xi16>
  return %r : tensor<?x?xi16>
}

func.func @remainder_i16(%a: tensor<?x?xi16>, %b: tensor<?x?xi16>)
    -> tensor<?x?xi16> {
  %r = elemops.remainder %a, %b : tensor<?x?xi16>
  return %r : tensor<?x?xi16>
}

func.func @floordiv_i32(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>)
    -> tensor<?x?xi32> {
  %r = elemops.floordiv %a, %b : tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @remainder_i32(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>)
    -> tensor<?x?xi32> {
  %r = elemops.remainder %a, %b : tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
