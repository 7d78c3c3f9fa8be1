#include "jit/jit.h"

#include "ir/editing.h"
#include "ir/source.h"
#include "ir/suspensions.h"
#include "ir/traverse.h"
#include "jit/engine/linker.h"
#include "jit/runtime/allocator.h"
#include "jit/runtime/host.h"
#include "jit/runtime/run.h"
#include "jit/target/target.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Host.h>

namespace funarg::jit {
namespace {

llvm::Expected<engine::Compilation> compileChecked(const ir::Module& module, const CompileOptions& options,
                                                   engine::Stage stage) {
  if (const char* shortfall = target::findShortfall())
    return llvm::createStringError(llvm::Twine(shortfall) +
                                   ", which native code needs; `funarg run --interpret` works without it");
  if (!module.entry) return llvm::createStringError("the program has no entry point");
  std::optional<ir::SourceLoc> unconverted, suspension;
  for (const ir::Function& function : module.functions)
    ir::walk(function.body, [&](const ir::Stmt& stmt) {
      if (!unconverted && (stmt.as<ir::Lambda>() || stmt.as<ir::FunctionRef>())) unconverted = stmt.where;
      if (!suspension && ir::isSuspension(stmt)) suspension = stmt.where;
    });
  if (unconverted)
    return llvm::make_error<ir::Diagnostic>(*unconverted, "this function value needs a closure conversion");
  if (suspension) return llvm::make_error<ir::Diagnostic>(*suspension, "this suspension needs a state machine");
  return engine::compile(module, options, stage);
}

} // namespace

struct Program::Impl {
  engine::Compilation compilation;
  CompileOptions options;
  std::optional<ir::Module> moduleWithLibrary; ///< Kept if a failure may need to be located.
  std::map<unsigned, engine::LinkedCode> copies;

  llvm::Error link(unsigned copy) {
    if (copies.contains(copy)) return llvm::Error::success();
    auto linked = engine::link(compilation, copy, options.announceSymbols);
    if (!linked) return linked.takeError();
    copies.emplace(copy, std::move(*linked));
    return llvm::Error::success();
  }

  /// Programs are deterministic, so a second run fails in the same place.
  ir::Origin locateFailure(RunOptions runOptions) const {
    runOptions.invocation.output = nullptr;
    const CompileOptions tracking{.optLevel = options.optLevel, .layout = options.layout, .tracksUsersCall = true};
    std::optional<Program> again = llvm::expectedToStdOptional(compile(*moduleWithLibrary, tracking));
    const std::optional<ir::Failure> failure = again ? again->run(runOptions).outcome.failure : std::nullopt;
    return failure ? failure->where : ir::Origin{};
  }
};

Program::Program(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Program::Program(Program&&) noexcept = default;
Program& Program::operator=(Program&&) noexcept = default;
Program::~Program() = default;

llvm::Expected<Program> Program::compile(const ir::Module& module, const CompileOptions& options) {
  auto compilation = compileChecked(module, options, engine::Stage::Object);
  if (!compilation) return compilation.takeError();
  if (module.isCounted)
    if (llvm::Error error = runtime::Allocator::load()) return error;
  auto impl = std::make_unique<Impl>(Impl{std::move(*compilation), options});
  if (!options.instrumented && !options.tracksUsersCall && ir::hasCodeBy(module, ir::Author::Library))
    impl->moduleWithLibrary = module;
  if (llvm::Error error = impl->link(0)) return error;
  return Program(std::move(impl));
}

RunResult Program::run(const RunOptions& options) {
  // The same object file has been linked before, so all that can go wrong is to run out of memory.
  if (llvm::Error error = impl_->link(options.copy))
    return {.outcome = {.failure = ir::Failure{ir::Failure::Cause::OutOfMemory, {}, toString(std::move(error))}}};
  RunResult result = runtime::execute(impl_->compilation.metadata, impl_->copies.at(options.copy).image, options);
  if (auto& failure = result.outcome.failure; failure && failure->where.isLibrary() && impl_->moduleWithLibrary)
    failure->where = impl_->locateFailure(options);
  return result;
}

uint64_t Program::codeBytes() const { return impl_->copies.at(0).codeBytes; }

llvm::Expected<std::string> list(const ir::Module& module, const CompileOptions& options, Listing listing) {
  constexpr std::array stages{engine::Stage::Llvm, engine::Stage::OptimizedLlvm, engine::Stage::Assembly};
  auto compilation = compileChecked(module, options, stages[static_cast<size_t>(listing)]);
  if (!compilation) return compilation.takeError();
  return std::move(compilation->output);
}

ir::Invocation affordableInvocation() {
  ir::Invocation invocation;
  invocation.maxHeapBytes = std::min(invocation.maxHeapBytes, runtime::Host::current().affordableHeapBytes());
  invocation.maxStackBytes = std::min(invocation.maxStackBytes, affordableStackBytes());
  return invocation;
}

uint64_t affordableStackBytes() { return runtime::Host::current().affordableStackBytes(); }
unsigned affordableCompilerStack() { return runtime::Host::current().compilerStackBytes(); }

std::string hostCpuName() { return llvm::sys::getHostCPUName().str(); }
std::string llvmVersion() { return LLVM_VERSION_STRING; }

} // namespace funarg::jit
