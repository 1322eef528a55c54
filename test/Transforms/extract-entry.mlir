// RUN: elemops-opt %s --elemops-extract-entry=entry=main \
// RUN:   | FileCheck %s --implicit-check-not=func.func

func.func @flip(%a: tensor<?xi8>) -> tensor<?xi8> {
  %0 = elemops.not %a : tensor<?xi8>
  return %0 : tensor<?xi8>
}

// CHECK:      func.func @main(
// CHECK-NEXT:   elemops.not
// CHECK-NEXT:   return
func.func private @main(%a: tensor<?xi8>) -> tensor<?xi8> {
  %0 = call @flip(%a) : (tensor<?xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
