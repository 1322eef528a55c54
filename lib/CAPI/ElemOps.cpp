//===- ElemOps.cpp - The C API --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ElemOps-c/ElemOps.h"

#include "ElemOps/CAPI/Interop.h"
#include "ElemOps/Runtime/Program.h"

#include "llvm/ADT/STLExtras.h"

using namespace elemops;

struct ElemOpsError {
  std::string message;
};

struct ElemOpsProgram {
  Program program;
};

using Arrays = llvm::SmallVector<Array, 16>;

static ElemOpsError *toC(llvm::Error error) {
  return error ? new ElemOpsError{llvm::toString(std::move(error))} : nullptr;
}

template <typename T>
static llvm::Error checkNotNull(const T *pointer, const char *name) {
  return pointer ? llvm::Error::success()
                 : llvm::createStringError("%s is null", name);
}

static llvm::Error append(const ElemOpsTensor *tensors, size_t count,
                          const char *name, Arrays &arrays) {
  if (count && !tensors)
    return checkNotNull(tensors, name);
  for (const ElemOpsTensor &tensor : llvm::ArrayRef(tensors, count))
    if (llvm::Error error = fromDLPack(tensor, arrays.emplace_back()))
      return error;
  return llvm::Error::success();
}

const char *elemopsErrorGetMessage(const ElemOpsError *error) {
  return error ? error->message.c_str() : "";
}

void elemopsErrorDestroy(ElemOpsError *error) { delete error; }

ElemOpsError *elemopsProgramCompile(const char *source, size_t size,
                                    const char *entry,
                                    ElemOpsProgram **program) {
  if (llvm::Error error = checkNotNull(program, "program"))
    return toC(std::move(error));
  *program = nullptr;
  if (llvm::Error error = checkNotNull(source, "source"))
    return toC(std::move(error));

  llvm::Expected<Program> compiled =
      Program::compile({{source, size}, "<source>"}, entry ? entry : "");
  if (!compiled)
    return toC(compiled.takeError());
  *program = new ElemOpsProgram{std::move(*compiled)};
  return nullptr;
}

void elemopsProgramDestroy(ElemOpsProgram *program) { delete program; }

size_t elemopsProgramGetNumArguments(const ElemOpsProgram *program) {
  return program ? program->program.getSignature().arguments.size() : 0;
}

size_t elemopsProgramGetNumResults(const ElemOpsProgram *program) {
  return program ? program->program.getSignature().results.size() : 0;
}

ElemOpsError *elemopsProgramInferResults(const ElemOpsProgram *program,
                                         const ElemOpsTensor *arguments,
                                         size_t numArguments,
                                         ElemOpsTensor *results,
                                         size_t numResults) {
  Arrays arrays;
  if (llvm::Error error = llvm::joinErrors(
          checkNotNull(program, "program"),
          append(arguments, numArguments, "arguments", arrays)))
    return toC(std::move(error));
  auto inferred = program->program.inferResults(arrays);
  if (!inferred)
    return toC(inferred.takeError());
  if (numResults != inferred->size() || (numResults && !results))
    return toC(llvm::createStringError("expected room for %zu results",
                                       inferred->size()));

  for (auto [array, tensor] :
       llvm::zip_equal(*inferred, llvm::MutableArrayRef(results, numResults))) {
    if (!tensor.shape || !tensor.strides)
      return toC(llvm::createStringError(
          "a result has no room for its shape and strides"));
    tensor.data = nullptr;
    tensor.device = toDLPack(selectPlace(arrays));
    tensor.rank = static_cast<int32_t>(array.getRank());
    tensor.dtype = toDLPack(array.type);
    llvm::copy(array.shape, tensor.shape);
    llvm::copy(array.strides, tensor.strides);
    tensor.byteOffset = 0;
  }
  return nullptr;
}

ElemOpsError *elemopsProgramCall(const ElemOpsProgram *program,
                                 const ElemOpsTensor *arguments,
                                 size_t numArguments,
                                 const ElemOpsTensor *results,
                                 size_t numResults, void *stream) {
  if (llvm::Error error = checkNotNull(program, "program"))
    return toC(std::move(error));
  Arrays arrays;
  if (llvm::Error error = append(arguments, numArguments, "arguments", arrays))
    return toC(std::move(error));
  if (llvm::Error error = append(results, numResults, "results", arrays))
    return toC(std::move(error));

  llvm::Expected<Device &> device = getDevice(selectPlace(arrays));
  if (!device)
    return toC(device.takeError());
  llvm::ArrayRef<Array> all = arrays;
  return toC(program->program.call(*device, all.take_front(numArguments),
                                   all.drop_front(numArguments), stream));
}
