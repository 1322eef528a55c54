//===- Target.cpp - From LLVM IR to machine code --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/Target.h"

#include "Compiler/RewritePTX.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

#include <mutex>

using namespace elemops;

static CodeTarget detectHost() {
  llvm::StringMap<bool> detected = llvm::sys::getHostCPUFeatures();
  llvm::SubtargetFeatures features;
  for (const auto &feature : detected)
    features.AddFeature(feature.getKey(), feature.getValue());
  // These convert to bf16 with instructions that flush subnormals.
  for (StringRef flushing : {"avx512bf16", "avxneconvert"})
    if (detected.contains(flushing))
      features.AddFeature(flushing, false);

  return {llvm::sys::getProcessTriple(), llvm::sys::getHostCPUName().str(),
          features.getString(), layout::Target::host()};
}

const CodeTarget &CodeTarget::getHost() {
  static const CodeTarget host = detectHost();
  return host;
}

CodeTarget CodeTarget::getPTX(int architecture, int ptxVersion) {
  return {"nvptx64-nvidia-cuda", "sm_" + std::to_string(architecture),
          "+ptx" + std::to_string(ptxVersion), layout::Target::gpu(),
          ptxVersion >= 81 ? 32764 : 4096};
}

void elemops::registerTargets() {
  static std::once_flag registered;
  std::call_once(registered, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
  });
}

Expected<std::unique_ptr<llvm::TargetMachine>>
CodeTarget::createMachine(llvm::CodeGenOptLevel level) const {
  registerTargets();
  std::string message;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(llvm::Triple(triple), message);
  if (!target)
    return makeError("LLVM cannot compile for {0}: {1}", triple, message);
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      llvm::Triple(triple), processor, features, options, llvm::Reloc::PIC_,
      llvm::CodeModel::Small, level));
}

/// Instruction selection and scheduling take time quadratic in a block's size.
static void splitHugeBlocks(llvm::Function &function) {
  constexpr size_t kMaxInstructions = 4096, kPiece = 512;
  SmallVector<llvm::Instruction *> cuts;
  for (llvm::BasicBlock &block : function) {
    if (block.size() <= kMaxInstructions)
      continue;
    for (auto [position, instruction] : llvm::enumerate(
             llvm::make_range(block.getFirstNonPHIIt(), block.end())))
      if (position % kPiece == kPiece - 1)
        cuts.push_back(&instruction);
    // LoopSimplify would follow the whole chain behind an exit's first
    // instruction, by recursion.
    cuts.push_back(block.getTerminator());
  }
  // The back end would join the pieces again, unless their addresses are taken.
  for (llvm::Instruction *cut : llvm::reverse(cuts))
    llvm::BlockAddress::get(cut->getParent()->splitBasicBlock(cut));
}

void elemops::optimize(llvm::Module &module, llvm::TargetMachine &machine) {
  llvm::LoopAnalysisManager loopAnalyses;
  llvm::FunctionAnalysisManager functionAnalyses;
  llvm::CGSCCAnalysisManager callGraphAnalyses;
  llvm::ModuleAnalysisManager moduleAnalyses;
  llvm::PassBuilder builder(&machine);
  builder.registerLoopAnalyses(loopAnalyses);
  builder.registerFunctionAnalyses(functionAnalyses);
  builder.registerCGSCCAnalyses(callGraphAnalyses);
  builder.registerModuleAnalyses(moduleAnalyses);
  builder.crossRegisterProxies(loopAnalyses, functionAnalyses,
                               callGraphAnalyses, moduleAnalyses);

  llvm::LoopPassManager loopPasses;
  loopPasses.addPass(llvm::LoopRotatePass());
  loopPasses.addPass(llvm::LICMPass(llvm::LICMOptions()));

  llvm::FunctionPassManager passes;
  passes.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::InstCombinePass());
  passes.addPass(llvm::SimplifyCFGPass());
  passes.addPass(llvm::createFunctionToLoopPassAdaptor(std::move(loopPasses),
                                                       /*UseMemorySSA=*/true));
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::SimplifyCFGPass());
  llvm::createModuleToFunctionPassAdaptor(std::move(passes))
      .run(module, moduleAnalyses);
  if (!machine.getTargetTriple().isNVPTX())
    llvm::for_each(module, splitHugeBlocks);
}

static void collectErrors(const llvm::DiagnosticInfo *info, void *errors) {
  if (info->getSeverity() != llvm::DS_Error)
    return;
  llvm::raw_string_ostream os(*static_cast<std::string *>(errors));
  llvm::DiagnosticPrinterRawOStream printer(os);
  info->print(printer);
}

Expected<std::string> elemops::emitCode(llvm::Module &module,
                                        llvm::TargetMachine &machine,
                                        llvm::CodeGenFileType fileType) {
  llvm::SmallString<0> code;
  llvm::raw_svector_ostream os(code);
  llvm::legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, os, nullptr, fileType))
    return makeError("LLVM cannot emit code for {0}", machine.getTargetCPU());

  // Without a handler, LLVM ends the process on an error.
  std::string errors;
  module.getContext().setDiagnosticHandlerCallBack(collectErrors, &errors);
  passes.run(module);
  module.getContext().setDiagnosticHandlerCallBack(nullptr);
  if (!errors.empty())
    return makeError("LLVM cannot compile a kernel: {0}", errors);
  if (machine.getTargetTriple().isNVPTX())
    return rewriteMiscompiledPTX(code);
  return std::string(code);
}
