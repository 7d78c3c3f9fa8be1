#pragma once

#include "strategies/pass.h"

#include <llvm/Support/Error.h>

namespace funarg::strategies {

inline constexpr std::string_view stateMachinePassName = "machines";

inline constexpr Option keepScopeOption{"keep-scope", 0,
                                        "keep a variable until its scope ends; on by default after `roslyn`", 1};

/// For any conversion: puts what follows each start in a scope of its own, so that every run makes its own environment.
void openScopesAfterStarts(ir::Module& module);

/// Fails with a `Diagnostic` at what no state machine could save.
llvm::Error checkSuspensions(const ir::Module& module);

void makeStateMachines(ir::Module& module, Journal& journal, const Settings& settings);

} // namespace funarg::strategies
