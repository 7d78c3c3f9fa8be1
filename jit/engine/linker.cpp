#include "jit/engine/linker.h"

#include "jit/engine/link_plugin.h"
#include "jit/engine/low_memory.h"
#include "jit/engine/symbols.h"
#include "jit/runtime/arena.h"
#include "jit/runtime/builtins.h"
#include "jit/target/gate.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#if LLVM_VERSION_MAJOR >= 20
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#endif

#include <cstring>
#include <random>

namespace funarg::jit::engine {
namespace {

constexpr llvm::StringLiteral stackMapSection = ".llvm_stackmaps";
/// Functions are shifted within this many bytes: two cache lines, which is as far as instruction fetch can tell.
constexpr uint64_t placementPeriod = 128;

bool isCode(const jitlink::Section& section) {
  return llvm::to_underlying(section.getMemProt()) & llvm::to_underlying(orc::MemProt::Exec);
}

/// Places the functions of the object that is being linked, and notes where things went.
class LayoutPlugin : public LinkPlugin {
public:
  struct Link {
    unsigned copy = 0;
    uint64_t codeBytes = 0;
    runtime::Range code{.start = UINT64_MAX}, stackMap;
  };
  Link current;

  void modifyPassConfig(orc::MaterializationResponsibility&, jitlink::LinkGraph&,
                        jitlink::PassConfiguration& passes) override {
    passes.PrePrunePasses.emplace_back([this](jitlink::LinkGraph& graph) {
      keepStackMap(graph);
      placeFunctions(graph);
      return llvm::Error::success();
    });
    passes.PreFixupPasses.emplace_back([](jitlink::LinkGraph& graph) {
      detachLocalReferences(graph);
      return llvm::Error::success();
    });
    passes.PostFixupPasses.emplace_back([this](jitlink::LinkGraph& graph) {
      noteRanges(graph);
      return llvm::Error::success();
    });
  }

private:
  /// Nothing refers to it, so the linker would drop it.
  static void keepStackMap(jitlink::LinkGraph& graph) {
    if (jitlink::Section* section = graph.findSectionByName(stackMapSection))
      for (jitlink::Block* block : section->blocks())
        graph.addAnonymousSymbol(*block, 0, block->getSize(), /*IsCallable=*/false, /*IsLive=*/true);
  }

  /// ORC next works out all that each block can reach, which in LLVM 19 takes minutes for a few thousand functions. We
  /// link a program at once and need none of that. Addresses are final by now, so the references can be plain numbers.
  static void detachLocalReferences(jitlink::LinkGraph& graph) {
    jitlink::Symbol& zero = graph.addAbsoluteSymbol("funarg.zero", {}, /*Size=*/0, jitlink::Linkage::Strong,
                                                    jitlink::Scope::Local, /*IsLive=*/true);
    for (jitlink::Block* block : graph.blocks())
      for (jitlink::Edge& edge : block->edges()) {
        const jitlink::Symbol& target = edge.getTarget();
        if (!target.isDefined() || target.getScope() != jitlink::Scope::Local) continue;
        edge.setAddend(edge.getAddend() + static_cast<int64_t>(target.getAddress().getValue()));
        edge.setTarget(zero);
      }
  }

  void placeFunctions(jitlink::LinkGraph& graph) {
    std::vector<jitlink::Section*> sections;
    for (jitlink::Section& section : graph.sections())
      if (isCode(section)) sections.push_back(&section);
    llvm::sort(sections, [](auto* left, auto* right) { return left->getOrdinal() < right->getOrdinal(); });

    std::mt19937 random(current.copy);
    for (jitlink::Section* section : sections) {
      for (jitlink::Block* block : section->blocks()) {
        current.codeBytes += block->getSize();
        if (current.copy == 0) continue;
        const uint64_t offset = llvm::alignDown(random() % placementPeriod, block->getAlignment());
        block->setAlignment(std::max(placementPeriod, block->getAlignment()));
        block->setAlignmentOffset(offset);
      }
    }
  }

  void noteRanges(jitlink::LinkGraph& graph) {
    for (const jitlink::Section& section : graph.sections()) {
      const jitlink::SectionRange blocks(section);
      if (blocks.empty()) continue;
      const runtime::Range range{blocks.getStart().getValue(), blocks.getEnd().getValue()};
      if (section.getName() == stackMapSection) current.stackMap = range;
      if (isCode(section))
        current.code = {std::min(current.code.start, range.start), std::max(current.code.end, range.end)};
    }
  }
};

/// One LLJIT for many programs. Each linked copy is a JITDylib of its own.
class Linker {
public:
  static llvm::Expected<std::unique_ptr<Linker>> create(bool announceSymbols) {
    initializeTarget();
    auto linker = std::make_unique<Linker>();
    orc::LLJITBuilder builder;
    builder.setPlatformSetUp(orc::setUpInactivePlatform).setLinkProcessSymbolsByDefault(false);
    builder.setObjectLinkingLayerCreator([](orc::ExecutionSession& session, auto&&...) {
      return std::make_unique<orc::ObjectLinkingLayer>(session, makeLowMemoryManager());
    });
    if (llvm::Error error = builder.create().moveInto(linker->jit_)) return error;
    linker->layer().addPlugin(linker->layout_);
    if (llvm::Error error = linker->defineRuntime()) return error;
    if (announceSymbols)
      if (llvm::Error error = announceSymbolsOf(linker->layer())) return error;
    return linker;
  }

  llvm::Expected<LinkedCode> link(const Compilation& compilation, unsigned copy) {
    orc::ExecutionSession& session = jit_->getExecutionSession();
    orc::JITDylib& library = session.createBareJITDylib(std::to_string(librariesMade_++));
    LinkedCode linked{.memory = std::shared_ptr<orc::JITDylib>(&library, [&session](orc::JITDylib* unused) {
                        llvm::consumeError(session.removeJITDylib(*unused));
                      })};
    library.addToLinkOrder(jit_->getMainJITDylib());
    layout_->current = {copy};
    auto object = llvm::MemoryBuffer::getMemBuffer(compilation.output, "program", /*RequiresNullTerminator=*/false);
    if (llvm::Error error = jit_->addObjectFile(library, std::move(object))) return error;

    orc::ExecutorAddr start, roots, counters;
    if (llvm::Error error = jit_->lookup(library, runtime::startSymbol).moveInto(start)) return error;
    if (llvm::Error error = jit_->lookup(library, runtime::rootsSymbol).moveInto(roots)) return error;
    if (compilation.metadata.instrumented)
      if (llvm::Error error = jit_->lookup(library, runtime::countersSymbol).moveInto(counters)) return error;
    auto stackMap = runtime::StackMap::parse(layout_->current.stackMap, layout_->current.code);
    if (!stackMap) return stackMap.takeError();
    linked.image = {start.getValue(), roots.toPtr<runtime::Address**>(), counters.toPtr<uint64_t*>(),
                    std::move(*stackMap)};
    linked.codeBytes = layout_->current.codeBytes;
    return linked;
  }

private:
  orc::ObjectLinkingLayer& layer() { return static_cast<orc::ObjectLinkingLayer&>(jit_->getObjLinkingLayer()); }

  llvm::Error defineRuntime() {
    orc::SymbolMap symbols;
    const auto define = [&](const char* name, auto* address) {
      symbols[jit_->mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
    };
    for (const runtime::Builtin& builtin : runtime::builtins()) define(builtin.symbol, builtin.function);
    define(runtime::stateSymbol, &runtime::inlineState());
    define(runtime::gateSymbol, &runtime::gate);
    define("memset", &std::memset);
    define("memcpy", &std::memcpy);
    define("memmove", &std::memmove);
    return jit_->getMainJITDylib().define(orc::absoluteSymbols(std::move(symbols)));
  }

  std::unique_ptr<orc::LLJIT> jit_;
  std::shared_ptr<LayoutPlugin> layout_ = std::make_shared<LayoutPlugin>();
  uint64_t librariesMade_ = 0;
};

} // namespace

llvm::Expected<LinkedCode> link(const Compilation& compilation, unsigned copy, bool announceSymbols) {
  static std::mutex turn;
  static std::array<Linker*, 2> linkers; // Never destroyed, since a static `Program` could outlive them.
  const std::scoped_lock lock(turn);
  Linker*& linker = linkers[announceSymbols];
  if (!linker) {
    auto created = Linker::create(announceSymbols);
    if (!created) return created.takeError();
    linker = created->release();
  }
  return linker->link(compilation, copy);
}

} // namespace funarg::jit::engine
