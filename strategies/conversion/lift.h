#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// The `lift` pass: a function that is only ever called becomes top-level, and takes its captures as arguments.
void liftLambdas(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> liftOptions();

} // namespace funarg::strategies
