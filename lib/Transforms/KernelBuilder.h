//===- KernelBuilder.h - A kernel made of other generics ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_LIB_TRANSFORMS_KERNELBUILDER_H
#define ELEMOPS_LIB_TRANSFORMS_KERNELBUILDER_H

#include "IndexAlgebra.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::elemops {

/// Marks a fused kernel whose reads mean the contents of memory from before the
/// previous kernel of its block: the two are parts of one simultaneous update.
constexpr llvm::StringLiteral kSimultaneousAttr = "elemops.simultaneous";

/// Of the buffers that host code allocates, in bytes: enough for any vector.
constexpr int64_t kBufferAlignment = 64;

/// The kernels that fusion makes: pointwise generics that write memrefs, and
/// read through `memref.load` alone.
SmallVector<linalg::GenericOp> getFusedKernels(func::FuncOp function);

/// Builds a `linalg.generic` on memrefs. Its body has the index arithmetic and
/// the reads first, each once. Whatever is inlined goes right after those,
/// ahead of what was inlined earlier, so consumers can be added before their
/// producers.
class KernelBuilder {
public:
  /// Inserts the kernel at `builder`, and the host code it needs just before.
  KernelBuilder(IndexAlgebra &algebra, FoldingBuilder &builder, Indices loops);

  linalg::GenericOp getOp() const { return generic; }
  ArrayRef<Polynomial> getLoops() const { return loops; }

  /// Supplies the element of a tensor or a memref that an inlined body reads.
  using Reader =
      function_ref<Value(Value source, ArrayRef<Polynomial> indices)>;

  /// Returns what the pointwise `generic` yields at `point`.
  SmallVector<Value> inlineBody(linalg::GenericOp generic,
                                ArrayRef<Polynomial> point, Reader read);

  /// Inlines a fused `kernel` at `point`, with its loads and its outputs.
  void inlineKernel(linalg::GenericOp kernel, ArrayRef<Polynomial> point);

  Value read(Value source, ArrayRef<Polynomial> indices);
  Value createConstant(TypedAttr value) { return body.constant(value); }

  /// Returns a stand-in for a value that is yet to be inlined.
  Value createPlaceholder(Type type);

  /// Returns the memref whose element at each point is `buffer[indices]`. Terms
  /// of the address that are not linear in the loops are taken to be 0.
  Value createView(Value buffer, ArrayRef<Polynomial> indices);

  Value addInput(Value memref);
  void addOutput(Value memref, Value element);
  linalg::GenericOp finish();

  FoldingBuilder host;

private:
  Value createIndex(const Polynomial &index);
  Value createSymbol(Symbol symbol);
  Polynomial getExtent(const Polynomial &loop) const;

  IndexAlgebra &algebra;
  Indices loops;
  linalg::GenericOp generic;
  /// Stands between the reads and what is inlined.
  Operation *divider;
  FoldingBuilder prologue;
  FoldingBuilder body;
  std::map<Polynomial, Value> indexValues;
  DenseMap<Value, std::map<Indices, Value>> reads;
  SmallVector<Value> inputs;
  SmallVector<Value> outputs;
};

} // namespace mlir::elemops

#endif // ELEMOPS_LIB_TRANSFORMS_KERNELBUILDER_H
