//===- KernelForm.h - From ElemOps ops to kernels -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernel form is host code that computes views and starts kernels.
//
// A kernel is a `linalg.generic` for which `isKernel` holds. Its iteration
// space may be empty. An input is a buffer or a `memref.reinterpret_cast` of
// one, whose offset counts from the buffer's base pointer. Where strides cannot
// express an access, the body loads from a captured `memref<?xT>`: the buffer's
// base pointer at offset 0, long enough to reach its highest element.
//
// Host code consists of `arith` on indices and integers, `cf.assert`, `scf.if`
// and `memref.{dim, cast, extract_strided_metadata, reinterpret_cast, alloc,
// dealloc, get_global}`.
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PIPELINES_KERNELFORM_H
#define ELEMOPS_PIPELINES_KERNELFORM_H

#include "mlir/Pass/PassManager.h"

#include <string>

namespace mlir::elemops {

struct KernelFormOptions {
  /// If set, the function to compile for the JIT's calling convention.
  ///
  /// The module is then reduced to that function, under the same name and with
  /// all calls inlined, and the `memref.global`s that it reads. It takes
  ///
  ///   - the original arguments with tuples flattened depth first, all as
  ///     signless memrefs. A tensor has its declared shape and a fully dynamic
  ///     strided layout. A memref keeps its declared layout. The caller checks
  ///     static extents, strides and offsets, and that a memref with the
  ///     identity layout is dense; the function checks the rest;
  ///   - for each flattened result, a memref of that shape with a fully dynamic
  ///     strided layout, which the kernels fill.
  ///
  /// It returns every extent of every result, static ones too, in order and as
  /// `index` values. Neither these nor any assertion or branch depends on the
  /// result buffers, and kernels take their sizes from elsewhere, so a caller
  /// may evaluate the host code with dummy buffers to learn the shapes.
  ///
  /// Overlap is the caller's concern: every read of an argument stands for its
  /// contents at the call, even if an earlier kernel has written there. One
  /// kernel may write several disjoint views of a buffer.
  ///
  /// Otherwise all functions are compiled ahead of time: tensors become memrefs
  /// with the identity layout, results are allocated for the caller to free,
  /// and the host code deals with overlap.
  std::string jitEntry;
};

/// Lowers the ElemOps ops of a module to kernel form.
void buildKernelFormPipeline(OpPassManager &pm,
                             const KernelFormOptions &options = {});

} // namespace mlir::elemops

#endif // ELEMOPS_PIPELINES_KERNELFORM_H
