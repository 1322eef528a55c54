//===- elemops-runner.cpp - Runs a function on arrays ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Benchmark.h"
#include "Call.h"
#include "ElemOps/Runtime/Program.h"
#include "Element.h"
#include "Inputs.h"
#include "Literal.h"
#include "NpyFiles.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace llvm;
using namespace elemops;
using namespace elemops::runner;

namespace {
enum class DeviceChoice : uint8_t { Auto, CPU, CUDA, CUDASim, Reference };
enum class Emit : uint8_t { Nothing, PTX, Assembly };

struct Options {
  cl::OptionCategory category{"Runner options"};

  cl::opt<std::string> file{cl::Positional, cl::Required,
                            cl::desc("<FILE.mlir>"), cl::cat(category)};
  cl::opt<std::string> entry{
      "entry", cl::value_desc("name"), cl::cat(category),
      cl::desc("The function to run, if there are several public ones")};
  cl::opt<DeviceChoice> device{
      "device", cl::desc("Where to run"), cl::init(DeviceChoice::Auto),
      cl::cat(category),
      cl::values(
          clEnumValN(DeviceChoice::Auto, "auto",
                     "The GPU if there is one, else the CPU (default)"),
          clEnumValN(DeviceChoice::CPU, "cpu", "All cores of the CPU"),
          clEnumValN(DeviceChoice::CUDA, "cuda", "The first NVIDIA GPU"),
          clEnumValN(DeviceChoice::CUDASim, "cuda-sim",
                     "The GPU's kernels, simulated on the host"),
          clEnumValN(DeviceChoice::Reference, "reference", "The interpreter"))};
  cl::list<std::string> inputs{
      "input", cl::value_desc("value"), cl::cat(category),
      cl::desc("The next argument: a .npy file, a bare number, random:4x8 or\n"
               "'dense<[7, -7]> : tensor<2xi32>'")};
  cl::list<std::string> outputs{
      "output", cl::value_desc("file.npy"), cl::cat(category),
      cl::desc("Where to write the next output, instead of printing it")};
  cl::opt<bool> check{"check", cl::cat(category),
                      cl::desc("Compare the outputs with the interpreter's")};
  cl::opt<bool> benchmark{
      "benchmark", cl::cat(category),
      cl::desc("Print times and bandwidths, instead of the outputs")};
  cl::opt<bool> explain{"explain", cl::cat(category),
                        cl::desc("Print each kernel's plan, and why")};
  cl::opt<Emit> emit{
      "emit", cl::desc("Print the kernels for these inputs, and run nothing"),
      cl::init(Emit::Nothing), cl::cat(category),
      cl::values(
          clEnumValN(Emit::PTX, "ptx", "For the GPU, or for sm_80 without one"),
          clEnumValN(Emit::Assembly, "asm", "For this CPU"))};
};
} // namespace

static Expected<Device &> selectDevice(const Options &options) {
  if (options.emit == Emit::Assembly)
    return Device::get(DeviceKind::CPU);
  if (options.emit == Emit::PTX && options.device != DeviceChoice::CUDASim) {
    Expected<Device &> device = Device::getDefault();
    if (!device || device->getKind() == DeviceKind::CUDA)
      return device;
    return Device::get(DeviceKind::CUDASim);
  }
  switch (options.device.getValue()) {
  case DeviceChoice::Auto:
    return Device::getDefault();
  case DeviceChoice::CPU:
    return Device::get(DeviceKind::CPU);
  case DeviceChoice::CUDA:
    return Device::get(DeviceKind::CUDA);
  case DeviceChoice::CUDASim:
    return Device::get(DeviceKind::CUDASim);
  case DeviceChoice::Reference:
    return Device::get(DeviceKind::Reference);
  }
  llvm_unreachable("unknown device");
}

static Expected<Program> compileFile(StringRef path, StringRef entry) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileOrSTDIN(path);
  if (!file)
    return createFileError(path, file.getError());
  StringRef source = (*file)->getBuffer();
  if (hasUTF16ByteOrderMark({source.data(), source.size()}))
    return createFileError(
        path, createStringError("the file is UTF-16; save it as UTF-8"));
  entry.consume_front("@");
  return Program::compile({source, (*file)->getBufferIdentifier()}, entry);
}

static Error checkOptions(const Options &options, const Program &program) {
  if (options.emit != Emit::Nothing &&
      (options.check || options.benchmark || !options.outputs.empty()))
    return createStringError("--emit runs nothing, so it cannot be used with "
                             "--check, --benchmark or --output");
  const Signature &signature = program.getSignature();
  size_t numOutputs = signature.results.size() +
                      count_if(signature.arguments,
                               [](const Parameter &p) { return p.isStored; });
  if (!options.outputs.empty() && options.outputs.size() != numOutputs)
    return createStringError(
        formatv("@{0} needs one --output for each result and each memref that "
                "it stores to: expected {1}, got {2}",
                program.getName(), numOutputs, options.outputs.size()));
  return Error::success();
}

static Error print(Expected<std::string> text) {
  if (!text)
    return text.takeError();
  outs() << *text;
  return Error::success();
}

static Expected<std::vector<OwnedArray>> interpret(const Program &program,
                                                   ArrayRef<Input> inputs) {
  Expected<Call> call =
      Call::prepare(program, cantFail(Device::get(DeviceKind::Reference)),
                    inputs, Call::Inputs::Preserve);
  if (!call)
    return call.takeError();
  if (Error error = call->run())
    return error;
  return call->getOutputs();
}

static Error compare(ArrayRef<OwnedArray> outputs,
                     ArrayRef<OwnedArray> interpreted) {
  for (auto [number, actual, expected] : enumerate(outputs, interpreted))
    if (std::optional<Dims> index = findDifference(actual, expected))
      return createStringError(formatv(
          "output {0} differs at index [{1}]: got {2}, but the interpreter "
          "gives {3}",
          number, iterator_range(*index),
          formatElement(actual.type, getElement(actual, *index)),
          formatElement(expected.type, getElement(expected, *index))));
  return Error::success();
}

/// Runs `call` once, and checks, writes or prints its outputs.
static Error execute(const Options &options, const Call &call,
                     ArrayRef<Input> inputs) {
  // The interpreter goes first, because `call` may store to the inputs.
  std::vector<OwnedArray> interpreted, outputs;
  if (options.check)
    if (Error error =
            interpret(call.getProgram(), inputs).moveInto(interpreted))
      return error;
  if (Error error = call.run())
    return error;
  if (options.benchmark && !options.check && options.outputs.empty())
    return Error::success();

  if (Error error = call.getOutputs().moveInto(outputs))
    return error;
  if (options.check)
    if (Error error = compare(outputs, interpreted))
      return error;
  if (!options.outputs.empty())
    return writeNpyFiles(outputs, options.outputs);
  if (!options.benchmark)
    for (const Array &output : outputs)
      printLiteral(outs(), output);
  return Error::success();
}

static Error run(const Options &options) {
  Expected<Program> program = compileFile(options.file, options.entry);
  if (!program)
    return program.takeError();
  if (Error error = checkOptions(options, *program))
    return error;
  Expected<Device &> device = selectDevice(options);
  if (!device)
    return device.takeError();
  Expected<std::vector<Input>> inputs = readInputs(*program, options.inputs);
  if (!inputs)
    return inputs.takeError();
  Expected<Call> call = Call::prepare(*program, *device, *inputs);
  if (!call)
    return call.takeError();

  ArrayRef<Array> arguments = call->getArguments(),
                  results = call->getResults();
  if (options.explain)
    if (Error error = print(program->explain(*device, arguments, results)))
      return error;
  if (options.emit != Emit::Nothing)
    return print(program->emit(*device, arguments, results));
  if (Error error = execute(options, *call, *inputs))
    return error;
  return options.benchmark ? printBenchmark(outs(), *call) : Error::success();
}

static Error flushStandardOutput() {
  outs().flush();
  std::error_code error = outs().error();
  outs().clear_error();
  return error ? createStringError("cannot print: " + error.message())
               : Error::success();
}

static constexpr StringLiteral kToolName = "elemops-runner";

static void exitOutOfMemory(void *, const char *, bool) {
  errs() << kToolName << ": error: out of host memory\n";
  sys::RunInterruptHandlers();
  std::_Exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  InitLLVM init(argc, argv);
  setBugReportMsg("This is a bug in ElemOps; please report it.\n");
  install_bad_alloc_error_handler(exitOutOfMemory);
  // A write past the limit on a file's size then fails, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);

  Options options;
  cl::HideUnrelatedOptions(options.category);
  cl::SetVersionPrinter(
      [](raw_ostream &os) { os << kToolName << " " ELEMOPS_VERSION "\n"; });
  cl::ParseCommandLineOptions(argc, argv,
                              "Compiles an ElemOps function and runs it.\n");

  Error error = run(options);
  error = joinErrors(std::move(error), flushStandardOutput());
  if (error) {
    WithColor::error(errs(), kToolName)
        << StringRef(toString(std::move(error))).rtrim() << '\n';
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
