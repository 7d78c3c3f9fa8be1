// The closure conversions. Each makes a `ClosurePlan` and hands it to the one rewriter.
// They leave nothing that `ir::findUnconverted` finds, and change nothing in a module that has no such statement.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

void convertFlat(ir::Module& module, Journal& journal);
void convertLinked(ir::Module& module, Journal& journal);
void convertDisplay(ir::Module& module, Journal& journal);
void convertChez(ir::Module& module, Journal& journal);
void convertShared(ir::Module& module, Journal& journal, const Settings& settings);
std::vector<Option> sharedOptions();
void convertRoslyn(ir::Module& module, Journal& journal);
void convertRoslyn10(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
