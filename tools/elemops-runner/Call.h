//===- Call.h - A program, and its arrays on a device ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ELEMOPS_TOOLS_ELEMOPS_RUNNER_CALL_H
#define ELEMOPS_TOOLS_ELEMOPS_RUNNER_CALL_H

#include "ElemOps/Runtime/Program.h"
#include "Inputs.h"
#include "OwnedArray.h"

#include <vector>

namespace elemops::runner {

/// Holds on to `program` and `inputs`, which must outlive it.
class Call {
public:
  /// Whether a device that works in the host's memory may store to the inputs.
  enum class Inputs : uint8_t { Overwrite, Preserve };

  /// Allocates what the call needs on `device`, and touches no element.
  static llvm::Expected<Call> prepare(const Program &program, Device &device,
                                      llvm::ArrayRef<Input> inputs,
                                      Inputs policy = Inputs::Overwrite);

  /// Uploads the inputs, launches, and waits.
  llvm::Error run() const;

  /// Starts the program on what the device holds now.
  llvm::Error launch() const {
    return program.call(device, arguments, results);
  }

  /// The results and then the memrefs that were stored to, on the host.
  llvm::Expected<std::vector<OwnedArray>> getOutputs() const;

  const Program &getProgram() const { return program; }
  Device &getDevice() const { return device; }
  llvm::ArrayRef<Array> getArguments() const { return arguments; }
  llvm::ArrayRef<Array> getResults() const { return results; }

private:
  Call(const Program &program, Device &device, llvm::ArrayRef<Input> inputs)
      : program(program), device(device), inputs(inputs) {}

  const Program &program;
  Device &device;
  llvm::ArrayRef<Input> inputs;
  llvm::SmallVector<Array, 2> arguments, results;
  std::vector<OwnedArray> outputs;
  std::vector<std::shared_ptr<void>> argumentStorage;
};

} // namespace elemops::runner

#endif // ELEMOPS_TOOLS_ELEMOPS_RUNNER_CALL_H
