// Moving a bf16 must not round it, which would quiet a NaN and need a function
// that older support libraries lack.

// RUN: elemops-opt %s --elemops-lower-to-llvm=vector-bytes=16 \
// RUN:   | mlir-translate --mlir-to-llvmir | llc -mcpu=x86-64 \
// RUN:   | FileCheck %s --implicit-check-not=__truncsfbf2

// CHECK-LABEL: {{^}}kernel_copy:
// CHECK: movnt
func.func @copy(%a: memref<?xbf16>, %out: memref<?xbf16>) {
  %x = elemops.load %a : memref<?xbf16>
  elemops.store %x, %out : tensor<?xbf16>, memref<?xbf16>
  return
}

func.func @rows(%a: memref<9x100xbf16, strided<[101, 1]>>, %out: memref<9x100xbf16>) {
  %x = elemops.load %a : memref<9x100xbf16, strided<[101, 1]>>
  elemops.store %x, %out : tensor<9x100xbf16>, memref<9x100xbf16>
  return
}

func.func @fill_where(%mask: tensor<?xi1>, %a: tensor<bf16>, %b: tensor<?xbf16>) -> tensor<?xbf16> {
  %r = elemops.select %mask, %a, %b : (tensor<?xi1>, tensor<bf16>, tensor<?xbf16>) -> tensor<?xbf16>
  return %r : tensor<?xbf16>
}
