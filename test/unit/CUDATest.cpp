//===- CUDATest.cpp - Streams and graphs, on a real GPU -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CUDATestSupport.h"

using namespace elemops;
using namespace elemops::test;

namespace {

class Streams : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(, Streams, testing::Values(DeviceKind::CUDA),
                         getDeviceName);

TEST_P(Streams, AWarmCallCanBeCapturedWithItsTemporary) {
  Program program = compile(R"(
    func.func @add(%a: tensor<2x2xi32>, %b: tensor<2x2xi32>) -> tensor<2x2xi32> {
      %r = elemops.add %a, %b : tensor<2x2xi32>
      return %r : tensor<2x2xi32>
    })");
  Array a = upload({2, 2}, {0, 1, 2, 3}),
        transposed = view(a, 0, {2, 2}, {1, 2});
  CUstream stream = nullptr;
  ASSERT_CUDA(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
  ASSERT_OK(program.call(*device, {a, transposed}, a, stream));

  CUgraph graph = nullptr;
  ASSERT_CUDA(cuStreamBeginCapture_v2, stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
  EXPECT_OK(program.call(*device, {a, transposed}, a, stream));
  ASSERT_CUDA(cuStreamEndCapture, stream, &graph);
  ASSERT_OK(device->synchronize(stream));
  EXPECT_EQ(download(a), std::vector({0, 3, 3, 6}));

  CUgraphExec replay = nullptr;
  ASSERT_CUDA(cuGraphInstantiateWithFlags, &replay, graph, 0);
  ASSERT_CUDA(cuGraphLaunch, replay, stream);
  ASSERT_CUDA(cuGraphLaunch, replay, stream);
  ASSERT_OK(device->synchronize(stream));
  EXPECT_EQ(download(a), std::vector({0, 12, 12, 24}));

  ASSERT_CUDA(cuGraphExecDestroy, replay);
  ASSERT_CUDA(cuGraphDestroy, graph);
  ASSERT_CUDA(cuStreamDestroy_v2, stream);
}

} // namespace
