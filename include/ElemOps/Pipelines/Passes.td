//===- Passes.td - Passes that run a pipeline -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_PIPELINES_PASSES_TD
#define ELEMOPS_PIPELINES_PASSES_TD

include "mlir/Pass/PassBase.td"

def PrintContiguityPass : Pass<"elemops-print-contiguity", "ModuleOp"> {
  let summary = "Reports each kernel's layout facts and plan as a remark";
  let description = [{
    Lowers a copy of the module to kernel form, and reports what the contiguity
    analysis finds there. The module itself does not change.
  }];
  let options = [
    Option<"gpu", "gpu", "bool", "true", "Plan for a GPU rather than this CPU">
  ];
}

#endif // ELEMOPS_PIPELINES_PASSES_TD
