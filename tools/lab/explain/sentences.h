// The words for the parts of an explanation, which the text and the HTML report share.
#pragma once

#include "tools/lab/explain/explanation.h"

namespace funarg::lab {

/// The advice, with what it saved in its trial.
std::string describe(const Advice& advice);
/// "handlers → lambda (line 10) → buffer: 4.00 MB, over 200 such paths"
std::string describe(const HiddenReference& reference);
/// "even (line 1) → odd (line 2) → even (line 1): 96 B, over 2 such cycles"
std::string describe(const Cycle& cycle);
/// "lambda (line 10) never uses `buffer`", or nothing.
std::string describeUnused(const HiddenReference& reference, const ir::Sources& sources);
/// "8 B  id: int", with the sizes of a list right-aligned.
std::string describe(const EnvironmentField& field, const ir::Sources& sources);
/// A change as lines that start with `-` and `+`, less the indentation that they share.
std::vector<std::string> linesOf(const Change& change);

} // namespace funarg::lab
