// The base of funarg's additions to ORC's linker.
#pragma once

#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>

namespace funarg::jit::engine {

namespace jitlink = llvm::jitlink;
namespace orc = llvm::orc;

/// A plugin that owns nothing for the code that it sees, and so has nothing to do when that code goes.
class LinkPlugin : public orc::ObjectLinkingLayer::Plugin {
public:
  llvm::Error notifyFailed(orc::MaterializationResponsibility&) override { return llvm::Error::success(); }
  llvm::Error notifyRemovingResources(orc::JITDylib&, orc::ResourceKey) override { return llvm::Error::success(); }
  void notifyTransferringResources(orc::JITDylib&, orc::ResourceKey, orc::ResourceKey) override {}
};

} // namespace funarg::jit::engine
