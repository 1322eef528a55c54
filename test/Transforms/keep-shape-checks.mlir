// RUN: elemops-opt %s --elemops-keep-shape-checks --canonicalize | FileCheck %s
// RUN: not elemops-runner %s --entry unused --device cpu --input random:2 \
// RUN:   --input random:3 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: not elemops-runner %s --entry unused --device reference --input random:2 \
// RUN:   --input random:3 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: elemops-runner %s --entry unused --device cpu --input random:2 \
// RUN:   --input random:2 --explain | FileCheck %s --check-prefix=NO-WORK

// CALL: error: {{.*}}add{{.*}}broadcast
// NO-WORK: no launch

// CHECK-LABEL: @unused
// CHECK-NEXT:    %[[SUM:.+]] = elemops.add
// CHECK-NEXT:    elemops.check_shape %[[SUM]]
// CHECK-NEXT:    return
func.func @unused(%a: tensor<?xi8>, %b: tensor<?xi8>) {
  %0 = elemops.add %a, %b : tensor<?xi8>
  %1 = elemops.not %0 : tensor<?xi8>
  %2 = elemops.zip %1 : (tensor<?xi8>) -> tuple<tensor<?xi8>>
  return
}

// CHECK-LABEL: @cannot_fail
// CHECK-NEXT:    return
func.func @cannot_fail(%a: tensor<4xi8>, %b: tensor<4xi8>) {
  %0 = elemops.add %a, %b : tensor<4xi8>
  return
}

// CHECK-LABEL: @used
// CHECK-NOT:     check_shape
func.func @used(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %0 = elemops.add %a, %b : tensor<?xi8>
  return %0 : tensor<?xi8>
}
