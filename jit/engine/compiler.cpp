#include "jit/engine/compiler.h"

#include "jit/codegen/codegen.h"
#include "jit/engine/inlining.h"
#include "jit/engine/loop_hints.h"
#include "jit/engine/pass_filter.h"
#include "jit/engine/variable_promotion.h"
#include "jit/lowering/lowering.h"
#include "jit/target/target.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/SafepointIRVerifier.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

namespace funarg::jit::engine {
namespace {

constexpr unsigned maxOptLevel = 3;

void setLlvmOptions() {
  constexpr std::array<std::pair<llvm::StringLiteral, llvm::StringLiteral>, 3> settings{{
      // With AVX-512 it looks for integers to keep in mask registers, in time that is quadratic in a function's size.
      {"disable-x86-domain-reassignment", "true"},
      // This second scheduler is quadratic in a block's loads and stores, and the processor reorders them anyway.
      {"disable-post-ra", "true"},
      // As at -O3. A short loop over closures looks large, but once it is unrolled their dispatch may fold away.
      {"unroll-threshold-default", "300"},
  }};
  for (const auto& [name, value] : settings)
    if (llvm::cl::Option* option = llvm::cl::getRegisteredOptions().lookup(name)) option->addOccurrence(0, name, value);
}

/// Making a machine costs as much as compiling a small program, so each thread keeps its own.
llvm::Expected<llvm::TargetMachine&> hostMachine(unsigned optLevel) {
  thread_local std::array<std::unique_ptr<llvm::TargetMachine>, maxOptLevel + 1> machines;
  std::unique_ptr<llvm::TargetMachine>& machine = machines[optLevel];
  if (machine) return *machine;

  initializeTarget();
  auto host = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!host) return host.takeError();
  host->setCodeGenOptLevel(*llvm::CodeGenOpt::getLevel(static_cast<int>(optLevel)));
  for (const char* feature : target::unwantedFeatures) host->getFeatures().AddFeature(feature, /*Enable=*/false);
  // In low memory, a code pointer or a jump table takes the fewest instructions.
  host->setRelocationModel(llvm::Reloc::Static).setCodeModel(llvm::CodeModel::Small);
  llvm::TargetOptions& options = host->getOptions();
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  options.FunctionSections = true; // So that the linker can place each function on its own.
  options.TrapUnreachable = true;
  options.NoTrapAfterNoreturn = true;
  if (llvm::Error error = host->createTargetMachine().moveInto(machine)) return error;
  machine->setGlobalISel(false); // It cannot select a statepoint.
  return *machine;
}

/// LLVM's analyses of one module, and the pipelines that use them.
class Passes {
public:
  Passes(llvm::TargetMachine& machine, unsigned optLevel)
      : optLevel_(optLevel), builder_(&machine, tuning(optLevel), std::nullopt, &callbacks_) {
    skipsOptNone_.registerCallbacks(callbacks_);
    callbacks_.registerShouldRunOptionalPassCallback(mayRun);
    limitInlining(modules_);
    // The linker knows no other library functions.
    llvm::TargetLibraryInfoImpl library(machine.getTargetTriple());
    library.disableAllFunctions();
    for (const llvm::LibFunc function : {llvm::LibFunc_memset, llvm::LibFunc_memcpy, llvm::LibFunc_memmove})
      library.setAvailable(function);
    functions_.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
    builder_.registerPeepholeEPCallback(
        [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(VariablePromotion()); });
    builder_.registerVectorizerStartEPCallback(
        [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(LoopHints()); });

    builder_.registerModuleAnalyses(modules_);
    builder_.registerCGSCCAnalyses(components_);
    builder_.registerFunctionAnalyses(functions_);
    builder_.registerLoopAnalyses(loops_);
    builder_.crossRegisterProxies(loops_, functions_, components_, modules_);
  }

  void optimize(llvm::Module& module) {
    if (optLevel_ == 0) return;
    const std::array levels{llvm::OptimizationLevel::O1, llvm::OptimizationLevel::O2, llvm::OptimizationLevel::O3};
    builder_.buildPerModuleDefaultPipeline(levels[optLevel_ - 1]).run(module, modules_);
    modules_.invalidate(module, llvm::PreservedAnalyses::none());
  }

  void lower(llvm::Module& module, const runtime::Metadata& metadata) {
    lowering::lower(module, metadata, /*optimizes=*/optLevel_ > 0, modules_);
  }

  void verifySafepoints(llvm::Module& module) {
    functions_.clear();
    for (llvm::Function& function : module)
      if (function.hasGC() && !function.isDeclaration()) llvm::SafepointIRVerifierPass().run(function, functions_);
  }

private:
  static llvm::PipelineTuningOptions tuning(unsigned optLevel) {
    llvm::PipelineTuningOptions options;
    options.LoopVectorization = options.LoopInterleaving = options.SLPVectorization = optLevel >= 2;
    options.CallGraphProfile = false;
    return options;
  }

  unsigned optLevel_;
  llvm::OptNoneInstrumentation skipsOptNone_{/*DebugLogging=*/false};
  llvm::PassInstrumentationCallbacks callbacks_;
  llvm::PassBuilder builder_;
  llvm::LoopAnalysisManager loops_;
  llvm::FunctionAnalysisManager functions_;
  llvm::CGSCCAnalysisManager components_;
  llvm::ModuleAnalysisManager modules_;
};

llvm::Error verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) return llvm::createStringError("invalid LLVM IR: " + problems);
  return llvm::Error::success();
}

llvm::Expected<std::string> emitMachineCode(llvm::Module& module, llvm::TargetMachine& machine, Stage stage) {
  llvm::SmallString<0> output;
  llvm::raw_svector_ostream stream(output);
  llvm::legacy::PassManager passes;
  const auto type = stage == Stage::Assembly ? llvm::CodeGenFileType::AssemblyFile : llvm::CodeGenFileType::ObjectFile;
  if (machine.addPassesToEmitFile(passes, stream, nullptr, type))
    return llvm::createStringError("LLVM cannot generate code for this processor");
  passes.run(module);
  return std::string(output);
}

} // namespace

void initializeTarget() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    setLlvmOptions();
  });
}

llvm::Expected<Compilation> compile(const ir::Module& source, const CompileOptions& options, Stage stage) {
  // Instrumented code skips the optimiser, so what it finds cannot depend on the level and its frames are the IR's.
  const unsigned optLevel = options.instrumented ? 0 : std::min(options.optLevel, maxOptLevel);
  llvm::Expected<llvm::TargetMachine&> machine = hostMachine(optLevel);
  if (!machine) return machine.takeError();

  llvm::LLVMContext context;
  context.setDiscardValueNames(stage == Stage::Object);
  llvm::Module module("program", context);
#if LLVM_VERSION_MAJOR >= 21
  module.setTargetTriple(machine->getTargetTriple());
#else
  module.setTargetTriple(machine->getTargetTriple().str());
#endif
  // To the optimiser, references are not integers: a collection changes their bits.
  const llvm::DataLayout layout = machine->createDataLayout();
  module.setDataLayout(layout.getStringRepresentation() + "-ni:1");

  Compilation compilation{.metadata = codegen::emitModule(source, options, module)};
  if (source.isCounted && compilation.metadata.shapes.size() >> runtime::counted::shapeBits)
    return llvm::createStringError("this program has too many types for reference counting");
  if (options.verifySafepoints)
    if (llvm::Error error = verify(module)) return error;
  Passes passes(*machine, optLevel);
  if (stage != Stage::Llvm) passes.optimize(module);
  // Always, since the optimiser has been seen to misplace a tail call, and that would run and give a wrong result.
  if (optLevel > 0)
    if (llvm::Error error = verify(module)) return error;
  if (stage == Stage::Llvm || stage == Stage::OptimizedLlvm) {
    llvm::raw_string_ostream(compilation.output) << module;
    return compilation;
  }

  passes.lower(module, compilation.metadata);
  if (options.verifySafepoints) {
    if (llvm::Error error = verify(module)) return error;
    passes.verifySafepoints(module);
  }
  module.setDataLayout(layout);
  if (llvm::Error error = emitMachineCode(module, *machine, stage).moveInto(compilation.output)) return error;
  return compilation;
}

} // namespace funarg::jit::engine
