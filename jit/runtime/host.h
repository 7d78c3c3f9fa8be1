// How much memory the system lets this process have, and how that is shared out.
#pragma once

#include <cstdint>
#include <filesystem>

namespace funarg::jit::runtime {

struct Host {
  uint64_t memoryBytes;  ///< Physical memory, or the limit of the process's control group if that is less.
  uint64_t addressBytes; ///< What `ulimit -v` and `ulimit -d` allow.

  static const Host& current();

  // The process takes up to a quarter more than its heap, and should stop with an error before the system stops it.
  // Of limited address space, the arena gets five eighths, the compiler's stack one, and the compiler's data the rest.
  uint64_t affordableHeapBytes() const;
  uint64_t affordableStackBytes() const;
  uint64_t arenaBytes() const { return addressBytes / 8 * 5; }
  uint64_t compilerStackBytes() const;
};

/// The least memory limit on the process's control group and those above it, under version 1 or 2. `root` is where
/// `proc` and `sys` are.
uint64_t controlGroupLimit(const std::filesystem::path& root);

} // namespace funarg::jit::runtime
