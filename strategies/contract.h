// Holds a pass to its contract.
#pragma once

#include "strategies/pass.h"

#include <llvm/Support/Error.h>

namespace funarg::strategies {

/// The forms that a module has, each with the first statement that has it.
struct FormsFound {
  struct Example {
    ir::Origin where;
    const char* description;
  };
  std::map<Form, Example> examples;
};

FormsFound findForms(const ir::Module& module);

// Each fails with a `Diagnostic` that names the pass.
llvm::Error checkNeeds(const Pass& pass, const FormsFound& before);
llvm::Error checkPromises(const Pass& pass, const FormsFound& before, const FormsFound& after, bool isDivided);

} // namespace funarg::strategies
