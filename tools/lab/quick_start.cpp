#include "tools/lab/quick_start.h"

#include "ir/editing.h"
#include "tools/lab/measure/observations.h"

namespace funarg::lab {

std::optional<ir::Interpretation> tryQuickStart(const ir::Module& module, ir::Layout layout,
                                                const ir::Invocation& invocation) {
  // LLVM takes as long over a statement as the interpreter does over some 5,000 steps.
  constexpr uint64_t stepsPerStatement = 400;
  // These would measure the interpreter, and a second run might not print the same.
  if (readsClock(module) || readsMemoryCounter(module)) return std::nullopt;
  uint64_t statements = 0;
  for (const ir::Function& function : module.functions) statements += ir::sizeOf(function.body);

  auto run = ir::interpretBriefly(module, layout, invocation, stepsPerStatement * statements);
  // The interpreter's frames and objects are larger, so native code may stay within a limit that it has passed.
  if (run && run->outcome.failure && run->outcome.failure->cause != ir::Failure::Cause::Program) return std::nullopt;
  return run;
}

} // namespace funarg::lab
