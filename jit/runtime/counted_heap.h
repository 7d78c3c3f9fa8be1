// One run's heap under reference counting. Timed code counts and frees inline, and comes here for sequences and other
// rare objects. Instrumented code comes here for everything.
#pragma once

#include "jit/runtime/allocator.h"
#include "jit/runtime/ledger.h"
#include "jit/runtime/memory.h"

#include <llvm/ADT/DenseMap.h>

namespace funarg::jit::runtime {

class CountedHeap final : public Memory {
public:
  /// Sets the program's heap pointer, which here only counts bytes down from 0. Statistics go to `result`.
  CountedHeap(const Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options,
              RunResult& result);

  Address allocateSlowly(uint64_t bytes) override { return allocator_.allocate(bytes); }
  Address allocateSequence(uint64_t headerWord, uint64_t length) override;
  /// A zeroed object with one count.
  Address allocateObject(uint64_t headerWord, uint64_t bytes);

  void retain(Address object);
  void release(Address object);
  /// Frees an object that has lost its last count, and all that only it holds.
  void free(Address object);

  uint64_t allocatedBytes() const override;
  uint64_t measureLiveBytes() override;
  int32_t identityHash(Address object) override;
  /// The handle takes over a count, and gives it up when `measureLiveBytes` finds that only handles have any.
  uint64_t newWeak(Address object) override;
  Address readWeak(uint64_t handle) const override { return handle - 1 < watched_.size() ? watched_[handle - 1] : 0; }
  void finish(bool reachedEnd) override;

private:
  /// Takes one count, and says whether that was the last.
  bool drop(Address object);
  uint64_t prefixBytes() const { return metadata_.instrumented ? Ledger::entryBytes : 0; }

  const Metadata& metadata_;
  const Image& image_;
  const RunOptions& options_;
  RunResult& result_;
  ir::ReferenceCounts& counts_ = result_.profile.references;
  Allocator allocator_;
  Ledger ledger_; ///< For instrumented code.
  std::vector<Address> dead_, watched_;
  llvm::DenseMap<Address, int32_t> hashes_;
  uint64_t hashedObjects_ = 0;
};

} // namespace funarg::jit::runtime
