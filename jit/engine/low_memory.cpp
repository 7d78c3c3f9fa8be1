#include "jit/engine/low_memory.h"

#include "jit/runtime/mapping.h"

#include <llvm/ExecutionEngine/JITLink/JITLink.h>

namespace funarg::jit::engine {
namespace {

namespace jitlink = llvm::jitlink;
namespace orc = llvm::orc;
using Manager = jitlink::JITLinkMemoryManager;
using runtime::Mapping;
using runtime::pageBytes;

uint64_t pagedBytes(const jitlink::BasicLayout::Segment& segment) {
  return llvm::alignTo(segment.ContentSize + segment.ZeroFillSize, pageBytes);
}

/// A linked object's memory, and what plugins want undone before it goes.
struct Allocation {
  Mapping mapping;
  std::vector<orc::shared::WrapperFunctionCall> cleanups;
};

class PendingAllocation : public Manager::InFlightAlloc {
public:
  PendingAllocation(Mapping mapping, jitlink::BasicLayout layout)
      : mapping_(std::move(mapping)), layout_(std::move(layout)) {}

  void abandon(OnAbandonedFunction done) override { done(llvm::Error::success()); }

  void finalize(OnFinalizedFunction done) override {
    for (const auto& [group, segment] : layout_.segments()) {
      const llvm::sys::MemoryBlock pages(segment.WorkingMem, pagedBytes(segment));
      const auto protection = orc::toSysMemoryProtectionFlags(group.getMemProt());
      if (const std::error_code error = llvm::sys::Memory::protectMappedMemory(pages, protection))
        return done(llvm::errorCodeToError(error));
    }
    auto cleanups = orc::shared::runFinalizeActions(layout_.graphAllocActions());
    if (!cleanups) return done(cleanups.takeError());
    done(
        Manager::FinalizedAlloc(orc::ExecutorAddr::fromPtr(new Allocation{std::move(mapping_), std::move(*cleanups)})));
  }

private:
  Mapping mapping_;
  jitlink::BasicLayout layout_;
};

class LowMemoryManager : public Manager {
public:
  void allocate(const jitlink::JITLinkDylib*, jitlink::LinkGraph& graph, OnAllocatedFunction done) override {
    jitlink::BasicLayout layout(graph);
    uint64_t bytes = 0;
    for (const auto& [group, segment] : layout.segments()) bytes += pagedBytes(segment);
    llvm::Expected<Mapping> mapping = Mapping::reserve(bytes, Mapping::Where::Low);
    if (!mapping) return done(mapping.takeError());

    runtime::Address next = mapping->start();
    for (auto& [group, segment] : layout.segments()) {
      segment.Addr = orc::ExecutorAddr(next);
      segment.WorkingMem = &runtime::at<char>(next);
      next += pagedBytes(segment);
    }
    if (llvm::Error error = layout.apply()) return done(std::move(error));
    done(std::make_unique<PendingAllocation>(std::move(*mapping), std::move(layout)));
  }

  void deallocate(std::vector<FinalizedAlloc> handles, OnDeallocatedFunction done) override {
    llvm::Error errors = llvm::Error::success();
    for (FinalizedAlloc& handle : handles) {
      const std::unique_ptr<Allocation> allocation(handle.release().toPtr<Allocation*>());
      errors = llvm::joinErrors(std::move(errors), orc::shared::runDeallocActions(allocation->cleanups));
    }
    done(std::move(errors));
  }

  using Manager::allocate;
  using Manager::deallocate;
};

} // namespace

std::unique_ptr<Manager> makeLowMemoryManager() { return std::make_unique<LowMemoryManager>(); }

} // namespace funarg::jit::engine
