//===- Benchmark.h - Timing a call against the memory's speed -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_BENCHMARK_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_BENCHMARK_H

#include "Call.h"

#include "llvm/Support/raw_ostream.h"

namespace elemops::runner {

/// Times `call`, which has run once already, and prints the report.
llvm::Error printBenchmark(llvm::raw_ostream &os, const Call &call);

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_BENCHMARK_H
