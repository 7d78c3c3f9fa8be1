// What `explain` knows, as parts of the HTML report. Each is empty if there is nothing to say.
#pragma once

#include "tools/lab/explain/explanation.h"

namespace funarg::lab {

/// What a line's functions capture, and what its environments and state machines hold.
std::string detailsAsHtml(const Explanation& explanation, const ExplainedLine& line);
std::string adviceAsHtml(const Explanation& explanation);
std::string hiddenReferencesAsHtml(const Explanation& explanation);

} // namespace funarg::lab
