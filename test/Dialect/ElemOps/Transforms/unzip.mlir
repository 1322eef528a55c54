// RUN: elemops-opt %s --elemops-unzip --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not=elemops.zip --implicit-check-not=elemops.unzip

!a = tensor<?xi8>
!m = memref<?xf32>
!pair = tuple<!a, !m>
!nested = tuple<!pair, tuple<>, !a>

// CHECK-LABEL: @callee(
// CHECK-SAME: %[[A:.+]]: tensor<?xi8> {my.tag}, %[[M:.+]]: memref<?xf32> {my.tag}, %[[B:.+]]: tensor<?xi8> {my.tag}, %{{.+}}: index)
// CHECK-SAME: -> (tensor<?xi8>, memref<?xf32>)
// CHECK-NEXT: %[[X:.+]] = elemops.xor %[[A]], %[[B]]
// CHECK-NEXT: return %[[X]], %[[M]]
func.func @callee(%t: !nested {my.tag}, %n: index) -> !pair {
  %pair, %empty, %b = elemops.unzip %t : (!nested) -> (!pair, tuple<>, !a)
  %a, %m = elemops.unzip %pair : (!pair) -> (!a, !m)
  %x = elemops.xor %a, %b : !a
  %r = elemops.zip %x, %m : (!a, !m) -> !pair
  return %r : !pair
}

// CHECK-LABEL: @caller(
// CHECK-NEXT: %[[R:.+]]:2 = call @callee(%arg0, %arg1, %arg2, %arg3)
// CHECK-NEXT: return %[[R]]#0, %[[R]]#1
func.func @caller(%t: !nested, %n: index) -> !pair {
  %r = call @callee(%t, %n) : (!nested, index) -> !pair
  return %r : !pair
}

// CHECK-LABEL: @regions(
// CHECK: scf.for {{.*}} -> (tensor<?xi8>, memref<?xf32>)
// CHECK: scf.if {{.*}} -> (tensor<?xi8>, memref<?xf32>)
func.func @regions(%p: !pair, %q: !pair, %c: i1, %n: index) -> !pair {
  %r = scf.for %i = %n to %n step %n iter_args(%t = %p) -> !pair {
    %next = scf.if %c -> !pair {
      scf.yield %t : !pair
    } else {
      scf.yield %q : !pair
    }
    scf.yield %next : !pair
  }
  return %r : !pair
}

// CHECK-LABEL: @branches(
// CHECK: ^bb1(%{{.+}}: tensor<?xi8>, %{{.+}}: memref<?xf32>):
func.func @branches(%p: !pair) -> !pair {
  cf.br ^next(%p : !pair)
^next(%q: !pair):
  return %q : !pair
}

// CHECK-LABEL: @compatible_member(
// CHECK-NEXT: elemops.cast %arg0 : (tensor<4xsi8>) -> tensor<4xi8>
// CHECK-NEXT: tensor.cast
func.func @compatible_member(%a: tensor<4xsi8>) -> tuple<!a> {
  %t = elemops.zip %a : (tensor<4xsi8>) -> tuple<!a>
  return %t : tuple<!a>
}

// CHECK-LABEL: @foreign(
// CHECK-SAME: tuple<i32, f32>
// CHECK-NEXT: %[[IN:.+]] = elemops.zip %arg0, %arg1
// CHECK-NEXT: %[[OUT:.+]] = "my.op"(%[[IN]], %arg2)
// CHECK-NEXT: elemops.unzip %[[OUT]]
func.func @foreign(%p: !pair, %other: tuple<i32, f32>) -> !pair {
  %r = "my.op"(%p, %other) : (!pair, tuple<i32, f32>) -> !pair
  return %r : !pair
}
