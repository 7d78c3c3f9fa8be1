// Runs the differential check in a child process, so that a crash or a hang is one more disagreement.
#pragma once

#include "tests/random/differential.h"

namespace funarg::test {

struct Verdict {
  std::vector<Step> steps; ///< Those that began.
  std::optional<Disagreement> disagreement;
};

Verdict checkInChild(const std::string& source, const TestPlan& plan, unsigned timeoutSeconds);

} // namespace funarg::test
