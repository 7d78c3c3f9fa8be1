// One run of a compiled program, from a fresh heap to its result.
#pragma once

#include "ir/builtins.h"
#include "jit/runtime/arena.h"
#include "jit/runtime/buffered_output.h"
#include "jit/runtime/image.h"
#include "jit/runtime/memory.h"

namespace funarg::jit::runtime {

/// Runs take turns, because they share one arena.
RunResult execute(const Metadata& metadata, const Image& image, const RunOptions& options);

/// The state that the built-ins work on.
struct Run {
  Run(Arena& arena, const Metadata& metadata, const Image& image, const RunOptions& options);

  static inline Run* current = nullptr;

  const Metadata& metadata;
  const Image& image;
  const RunOptions& options;
  RunResult result;
  bool reachedEnd = false;
  std::unique_ptr<Memory> memory;
  ir::Arguments arguments;
  BufferedOutput buffer;
  ir::Output output{&buffer};
};

} // namespace funarg::jit::runtime
