// RUN: elemops-opt %s --elemops-pass-buffers | FileCheck %s

// CHECK-LABEL: func @convention(
// CHECK-SAME:    %[[A:.+]]: memref<?x3xui8, strided<[?, ?], offset: ?>>, %{{.+}}: memref<4xi8>,
// CHECK-SAME:    %[[OUT:.+]]: memref<?x3xui8, strided<[?, ?], offset: ?>>) -> (index, index)
// CHECK:         %[[VALUE:.+]] = elemops.load %[[A]]
// CHECK:         %[[RESULT:.+]] = elemops.not %[[VALUE]]
// CHECK:         %[[ROWS:.+]] = tensor.dim %[[RESULT]]
// CHECK:         %[[VIEW:.+]] = memref.reinterpret_cast %[[OUT]] {{.+}} sizes: [%[[ROWS]], 3]
// CHECK:         elemops.store %[[RESULT]], %[[VIEW]]
// CHECK:         return %[[ROWS]], %c3
func.func @convention(%a: tensor<?x3xui8>, %m: memref<4xi8>) -> tensor<?x3xui8> {
  %0 = elemops.not %a : tensor<?x3xui8>
  return %0 : tensor<?x3xui8>
}
