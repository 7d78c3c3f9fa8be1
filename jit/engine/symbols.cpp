#include "jit/engine/symbols.h"

#include "jit/engine/link_plugin.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/ExecutionEngine/Orc/Debugging/PerfSupportPlugin.h>
#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>
#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderPerf.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>
#if LLVM_VERSION_MAJOR >= 20
#include <llvm/ExecutionEngine/Orc/Debugging/ELFDebugObjectPlugin.h>
#else
#include <llvm/ExecutionEngine/Orc/DebugObjectManagerPlugin.h>
#endif

namespace funarg::jit::engine {
namespace {

llvm::Error announceToGdb(orc::ObjectLinkingLayer& layer) {
  orc::ExecutionSession& session = layer.getExecutionSession();
  llvm::Error error = llvm::Error::success();
#if LLVM_VERSION_MAJOR >= 20
  layer.addPlugin(std::make_shared<orc::ELFDebugObjectPlugin>(session, /*RequireDebugSections=*/false,
                                                              /*AutoRegisterCode=*/true, error));
#else
  auto gdb = std::make_unique<orc::EPCDebugObjectRegistrar>(
      session, orc::ExecutorAddr::fromPtr(llvm_orc_registerJITLoaderGDBWrapper));
  layer.addPlugin(std::make_shared<orc::DebugObjectManagerPlugin>(
      session, std::move(gdb), /*RequireDebugSections=*/false, /*AutoRegisterCode=*/true));
#endif
  return error;
}

/// Lists functions in the file that `perf report` reads with no further step. It holds neither code nor times.
class PerfMap : public LinkPlugin {
public:
  void modifyPassConfig(orc::MaterializationResponsibility&, jitlink::LinkGraph&,
                        jitlink::PassConfiguration& passes) override {
    passes.PrePrunePasses.emplace_back(keepNames);
    passes.PostFixupPasses.emplace_back([this](jitlink::LinkGraph& graph) { return list(graph); });
  }

private:
  /// Calls refer to a function by its section, so the linker would drop its name. The jitdump needs it too.
  static llvm::Error keepNames(jitlink::LinkGraph& graph) {
    for (jitlink::Symbol* symbol : graph.defined_symbols())
      if (symbol->isCallable()) symbol->setLive(true);
    return llvm::Error::success();
  }

  llvm::Error list(jitlink::LinkGraph& graph) {
    if (error_) return llvm::createFileError(path_, error_);
    for (const jitlink::Symbol* symbol : graph.defined_symbols())
      if (symbol->isCallable() && symbol->hasName())
        file_ << llvm::formatv("{0:x-} {1:x-} ", symbol->getAddress().getValue(), symbol->getSize())
              << symbol->getName() << '\n';
    file_.flush();
    return llvm::Error::success();
  }

  std::string path_ = llvm::formatv("/tmp/perf-{0}.map", llvm::sys::Process::getProcessId());
  std::error_code error_;
  llvm::raw_fd_ostream file_{path_, error_};
};

/// LLVM 19 leaves the flags in a jitdump's header uninitialised, and `perf inject` refuses any that it does not know.
/// The header reaches the file along with the first code.
class JitdumpMender : public LinkPlugin {
public:
  explicit JitdumpMender(std::string path) : path_(std::move(path)) {}

  llvm::Error notifyEmitted(orc::MaterializationResponsibility&) override {
    constexpr uint64_t flagsOffset = 32;
    std::error_code error;
    llvm::raw_fd_ostream file(path_, error, llvm::sys::fs::CD_OpenExisting);
    if (error) return llvm::createFileError(path_, error);
    file.seek(flagsOffset);
    file.write_zeros(sizeof(uint64_t));
    return llvm::Error::success();
  }

private:
  std::string path_;
};

/// LLVM does not say where it put the file, or whether it could. But it maps it, which is how `perf` finds it too.
std::optional<std::string> findJitdump() {
  const auto mappings = llvm::MemoryBuffer::getFileAsStream("/proc/self/maps");
  const std::string name = llvm::formatv("/jit-{0}.dump", llvm::sys::Process::getProcessId());
  for (const llvm::StringRef line : llvm::split(mappings ? (*mappings)->getBuffer() : "", '\n'))
    if (line.ends_with(name)) return line.substr(line.find('/')).str();
  return std::nullopt;
}

void announceToPerf(orc::ObjectLinkingLayer& layer) {
  layer.addPlugin(std::make_shared<PerfMap>());
  auto jitdump = std::make_shared<orc::PerfSupportPlugin>(
      layer.getExecutionSession().getExecutorProcessControl(),
      orc::ExecutorAddr::fromPtr(llvm_orc_registerJITLoaderPerfStart),
      orc::ExecutorAddr::fromPtr(llvm_orc_registerJITLoaderPerfEnd),
      orc::ExecutorAddr::fromPtr(llvm_orc_registerJITLoaderPerfImpl), /*EmitDebugInfo=*/false,
      /*EmitUnwindInfo=*/false);
  std::optional<std::string> path = findJitdump();
  if (!path) return; // The home folder cannot be written. The map and gdb still work.
  layer.addPlugin(std::move(jitdump));
  layer.addPlugin(std::make_shared<JitdumpMender>(std::move(*path)));
}

} // namespace

llvm::Error announceSymbolsOf(orc::ObjectLinkingLayer& layer) {
  announceToPerf(layer);
  return announceToGdb(layer);
}

} // namespace funarg::jit::engine
