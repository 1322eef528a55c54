//===- ElemOpsPlugin.cpp - ElemOps for stock mlir-opt ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps/Pipelines/Pipelines.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

/// `--load-dialect-plugin` brings the passes too, so one flag is enough.
extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "ElemOps", ELEMOPS_VERSION,
          [](mlir::DialectRegistry *registry) {
            mlir::elemops::registerDialects(*registry);
            mlir::elemops::registerPasses();
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "ElemOps", ELEMOPS_VERSION,
          mlir::elemops::registerPasses};
}
