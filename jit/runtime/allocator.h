// The memory of a counted run: a mimalloc heap, behind a list of free blocks for each small size. Compiled code pops
// and pushes those lists inline, as the runtimes of Lean and Koka do with mimalloc's own.
#pragma once

#include "jit/runtime/arena.h"

struct mi_heap_s;

namespace funarg::jit::runtime {

class Allocator {
public:
  /// Loads mimalloc. It must have succeeded before an allocator is made.
  static llvm::Error load();

  explicit Allocator(uint64_t maxBytes);
  Allocator(const Allocator&) = delete;
  Allocator& operator=(const Allocator&) = delete;
  /// Frees every block.
  ~Allocator();

  /// 0 if the blocks in use would pass the limit.
  Address allocate(uint64_t bytes, bool isZeroed = false);
  void free(Address block, uint64_t bytes);
  /// Gives the listed blocks back to mimalloc, and says how many bytes are in use.
  uint64_t trim();

private:
  Address& listFor(uint64_t bytes) { return state_.freeLists[bytes / wordBytes]; }
  Address take(uint64_t bytes, bool isZeroed);
  void refill(uint64_t bytes);

  InlineState& state_ = inlineState();
  mi_heap_s* heap_;
  uint64_t maxBytes_;
  uint64_t takenBytes_ = 0; ///< In use or listed.
};

} // namespace funarg::jit::runtime
