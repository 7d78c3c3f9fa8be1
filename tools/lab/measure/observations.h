// Which programs may rightly behave differently under each strategy.
#pragma once

#include "ir/module.h"

namespace funarg::lab {

/// Whether what the program does can depend on how much it has allocated, or on how much is alive.
bool readsMemoryCounter(const ir::Module& module);

/// Whether it reads a clock, and so may behave differently on every run.
bool readsClock(const ir::Module& module);

/// Whether it can depend on which function values are one object, which is what caching changes, or on their hashes.
bool seesFunctionIdentity(const ir::Module& module);

} // namespace funarg::lab
