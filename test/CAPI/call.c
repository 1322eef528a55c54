// Calls a program through the C API, from C.
//
// RUN: elemops-capi-test | FileCheck %s

#include "ElemOps-c/ElemOps.h"

#include <stdio.h>
#include <string.h>

static const char source[] =
    "func.func @f(%a: tensor<?x?xi16>, %b: tensor<i16>) -> tensor<?x?xi16> {\n"
    "  %q = elemops.floordiv %a, %b\n"
    "      : (tensor<?x?xi16>, tensor<i16>) -> tensor<?x?xi16>\n"
    "  return %q : tensor<?x?xi16>\n"
    "}";

static void report(const char *step, ElemOpsError *error) {
  printf("%s: %s\n", step, error ? elemopsErrorGetMessage(error) : "ok");
  elemopsErrorDestroy(error);
}

int main() {
  ElemOpsProgram *program = nullptr;
  // CHECK: truncated: <source>:1:{{[0-9]+}}: {{.*}}expected
  report("truncated", elemopsProgramCompile(source, 20, nullptr, &program));
  // CHECK: no such entry: {{.*}}missing
  report("no such entry",
         elemopsProgramCompile(source, strlen(source), "missing", &program));
  // CHECK: no program: program is null
  report("no program",
         elemopsProgramCall(program, nullptr, 0, nullptr, 0, nullptr));
  // CHECK-NEXT: compile: ok
  report("compile",
         elemopsProgramCompile(source, strlen(source), nullptr, &program));
  // CHECK-NEXT: 2 arguments, 1 result
  printf("%zu arguments, %zu result\n", elemopsProgramGetNumArguments(program),
         elemopsProgramGetNumResults(program));

  // Column-major, with the columns reversed.
  int16_t values[] = {-7, 7, -32768, 0, 5, -1}, divisor = -2,
          quotients[6] = {0};
  ElemOpsDevice cpu = {ElemOpsDeviceCPU, 0};
  ElemOpsDataType i16 = {ElemOpsTypeInt, 16, 1};
  ElemOpsTensor arguments[] = {
      {values, cpu, 2, i16, (int64_t[]){2, 3}, (int64_t[]){1, -2}, 8},
      {&divisor, cpu, 0, i16, nullptr, nullptr, 0}};

  int64_t shape[ElemOpsMaxRank], strides[ElemOpsMaxRank];
  ElemOpsTensor result = {.shape = shape, .strides = strides};
  // CHECK-NEXT: infer: ok
  report("infer",
         elemopsProgramInferResults(program, arguments, 2, &result, 1));
  // CHECK-NEXT: 2x3 of 16 bits, strides 1 and 2
  printf("%ldx%ld of %d bits, strides %ld and %ld\n", shape[0], shape[1],
         result.dtype.bits, strides[0], strides[1]);
  // CHECK-NEXT: no room: expected room for 1 results
  report("no room",
         elemopsProgramInferResults(program, arguments, 2, nullptr, 0));
  // CHECK-NEXT: no data: result 0 has elements, but its data is null
  report("no data",
         elemopsProgramCall(program, arguments, 2, &result, 1, nullptr));

  result.data = quotients;
  result.strides = nullptr; // Row-major instead.
  // CHECK-NEXT: call: ok
  report("call",
         elemopsProgramCall(program, arguments, 2, &result, 1, nullptr));
  // CHECK-NEXT: -3 16384 3 0 0 -4
  for (int i = 0; i < 6; ++i)
    printf("%d%c", quotients[i], i < 5 ? ' ' : '\n');

  // CHECK-NEXT: too few: the function has 2 arguments, but was given 1
  report("too few",
         elemopsProgramCall(program, arguments, 1, &result, 1, nullptr));
  ElemOpsTensor bad = result;
  bad.dtype.lanes = 4;
  // CHECK-NEXT: lanes: unsupported element type
  report("lanes", elemopsProgramCall(program, arguments, 2, &bad, 1, nullptr));
  bad = result;
  bad.rank = 17;
  // CHECK-NEXT: rank: an array has rank 17
  report("rank", elemopsProgramCall(program, arguments, 2, &bad, 1, nullptr));
  bad = result;
  bad.device.type = 10;
  // CHECK-NEXT: ROCm: an array is on neither a CPU nor a CUDA device
  report("ROCm", elemopsProgramCall(program, arguments, 2, &bad, 1, nullptr));

  elemopsProgramDestroy(program);
  return 0;
}
