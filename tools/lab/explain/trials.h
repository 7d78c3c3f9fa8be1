// Tries advice out: makes its edits, and runs the changed program.
#pragma once

#include "tools/lab/explain/evidence.h"
#include "tools/lab/measure/contender.h"

namespace funarg::lab {

/// What a trial is held against.
struct Original {
  const Input& input;
  const strategies::Pipeline& pipeline;
  std::optional<Behaviour> behaviour; ///< None if the output may rightly differ, as that of a memory counter does.
  uint64_t bytes = 0;
};

/// Keeps the advice that needs a trial only if the changed program compiles, behaves alike and allocates less. It tries
/// that for the costliest items, and drops the rest.
void tryAdvice(const Original& original, const Options& options, Items& items);

/// The lines that `edits` change. `lines` has all of the program's.
std::vector<Change> changesOf(llvm::ArrayRef<std::string> lines, ir::Edits edits);

} // namespace funarg::lab
