// What a change to a program did to its time, its allocations and what it keeps alive.
#pragma once

#include "tools/lab/diff/alignment.h"
#include "tools/lab/explain/explanation.h"
#include "tools/lab/report/outline.h"

namespace funarg::lab {

struct LineCost {
  uint64_t closureBytes = 0; ///< Closures, environments and cells together.
  uint64_t dataBytes = 0;
  uint64_t retainedBytes = 0; ///< Through the hidden references that end at a variable which it declares.
  uint64_t indirectCalls = 0;

  friend bool operator==(const LineCost&, const LineCost&) = default;
};

struct Version {
  ir::Sources sources;
  Result result; ///< The new one's ratio is to the old.
  std::vector<HiddenReference> hiddenReferences;
};

struct ChangedLine {
  LinePair numbers; ///< Both are 0 for what has no line.
  std::string text; ///< The new text, if there is one.
  LineCost before, after;
};

struct Difference {
  Machine machine;
  Version before, after;
  bool hasSameOutput = false;
  std::optional<Excuse> excuse;   ///< What may be the cause if not.
  std::vector<ChangedLine> lines; ///< Those whose cost differs, in the order of the source.
  std::string whoseFigures;       ///< Empty unless the programs are C#.
};

/// Times the two in the same rounds. Fails if either does.
llvm::Expected<Difference> measureDifference(const Program& before, const Program& after,
                                             const strategies::Pipeline& pipeline, const Options& options);

Outline outline(const Difference& difference);
void writeJson(llvm::raw_ostream& out, const Difference& difference);

} // namespace funarg::lab
