// The functions that check.cpp calls.

!ints = memref<?x?xi32, strided<[?, ?], offset: ?>>
!shorts = memref<?x?xi16, strided<[?, ?], offset: ?>>
!bools = memref<?x?xi1, strided<[?, ?], offset: ?>>

func.func @floordiv(%a: !shorts, %b: !shorts, %out: !shorts)
    attributes {llvm.emit_c_interface} {
  %x = elemops.load %a : !shorts
  %y = elemops.load %b : !shorts
  %q = elemops.floordiv %x, %y : tensor<?x?xi16>
  elemops.store %q, %out : tensor<?x?xi16>, !shorts
  return
}

func.func @swap(%a: !ints, %b: !ints) attributes {llvm.emit_c_interface} {
  %x = elemops.load %a : !ints
  %y = elemops.load %b : !ints
  elemops.store %y, %a : tensor<?x?xi32>, !ints
  elemops.store %x, %b : tensor<?x?xi32>, !ints
  return
}

func.func @add_transpose(%a: !ints) attributes {llvm.emit_c_interface} {
  %x = elemops.load %a : !ints
  %t = elemops.permute %x [1, 0] : tensor<?x?xi32>
  %sum = elemops.add %x, %t : tensor<?x?xi32>
  elemops.store %sum, %a : tensor<?x?xi32>, !ints
  return
}

// Takes Booleans, reads a constant and allocates its result.
func.func @mask(%keep: !bools, %a: !ints) -> tensor<?x?x3xi32>
    attributes {llvm.emit_c_interface} {
  %fallback = elemops.constant dense<[10, 20, 30]> : tensor<3xi32>
  %k = elemops.load %keep : !bools
  %x = elemops.load %a : !ints
  %k3 = elemops.slice %k[:, :, newaxis] : (tensor<?x?xi1>) -> tensor<?x?x1xi1>
  %x3 = elemops.slice %x[:, :, newaxis] : (tensor<?x?xi32>) -> tensor<?x?x1xi32>
  %r = elemops.select %k3, %x3, %fallback
      : (tensor<?x?x1xi1>, tensor<?x?x1xi32>, tensor<3xi32>) -> tensor<?x?x3xi32>
  return %r : tensor<?x?x3xi32>
}

func.func private @accumulate(%a: !ints, %sum: !ints) {
  %x = elemops.load %a : !ints
  %y = elemops.load %sum : !ints
  %r = elemops.add %x, %y : tensor<?x?xi32>
  elemops.store %r, %sum : tensor<?x?xi32>, !ints
  return
}

// Reads %a again after each store to %sum.
func.func @accumulate_thrice(%a: !ints, %sum: !ints)
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    func.call @accumulate(%a, %sum) : (!ints, !ints) -> ()
  }
  return
}

// Host code reads a temporary that a kernel wrote.
func.func @first_complement(%a: !ints) -> i32
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %x = elemops.load %a : !ints
  %r = elemops.not %x : tensor<?x?xi32>
  %first = tensor.extract %r[%c0, %c0] : tensor<?x?xi32>
  return %first : i32
}

// A static shape, which a GPU walks in boxes.
func.func @reverse_axes(%a: tensor<5x11x23x37xi16>) -> tensor<37x23x11x5xi16>
    attributes {llvm.emit_c_interface} {
  %r = elemops.permute %a [3, 2, 1, 0] : (tensor<5x11x23x37xi16>) -> tensor<37x23x11x5xi16>
  return %r : tensor<37x23x11x5xi16>
}

// Its tiles span several axes, unless the input turns out to be padded.
!padded = memref<5x11x23x37xi16, strided<[?, ?, ?, 1]>>
func.func @reverse_padded_axes(%a: !padded) -> tensor<37x23x11x5xi16>
    attributes {llvm.emit_c_interface} {
  %x = elemops.load %a : !padded
  %r = elemops.permute %x [3, 2, 1, 0] : (tensor<5x11x23x37xi16>) -> tensor<37x23x11x5xi16>
  return %r : tensor<37x23x11x5xi16>
}
