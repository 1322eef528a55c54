// The Hamming distance from each query to each key, for every batch and head:
// an outer xor and a popcount. Only the one-byte distances reach memory.
//
//   elemops-runner examples/hamming.mlir \
//     --input random:5x12x1024 --input random:5x12x1024

func.func @hamming(%queries: tensor<?x?x?xui32>, %keys: tensor<?x?x?xui32>)
    -> tensor<?x?x?x?xui8> {
  %rows = elemops.slice %queries[:, :, :, newaxis]
      : (tensor<?x?x?xui32>) -> tensor<?x?x?x1xui32>
  %columns = elemops.slice %keys[:, :, newaxis, :]
      : (tensor<?x?x?xui32>) -> tensor<?x?x1x?xui32>
  %differences = elemops.xor %rows, %columns
      : (tensor<?x?x?x1xui32>, tensor<?x?x1x?xui32>) -> tensor<?x?x?x?xui32>
  %counts = elemops.popcount %differences : tensor<?x?x?x?xui32>
  %distances = elemops.cast %counts
      : (tensor<?x?x?x?xui32>) -> tensor<?x?x?x?xui8>
  return %distances : tensor<?x?x?x?xui8>
}
