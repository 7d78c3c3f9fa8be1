// How much of a program the passes that learn from it rehearse.
#pragma once

#include "strategies/options.h"

namespace funarg::strategies {

inline constexpr Option stepsOption{"steps", 4'000'000, "how many statements of the program are rehearsed",
                                    1'000'000'000};

} // namespace funarg::strategies
