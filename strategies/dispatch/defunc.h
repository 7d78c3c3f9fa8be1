#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `defunc` pass.
void defunctionalizeAll(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> defuncOptions();
/// The `defunc-some` pass.
void defunctionalizeSome(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> defuncSomeOptions();

} // namespace funarg::strategies
