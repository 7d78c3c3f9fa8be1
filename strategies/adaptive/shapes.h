// The pass `shapes`.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

void specializeShapes(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> shapesOptions();

} // namespace funarg::strategies
