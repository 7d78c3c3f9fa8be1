// Counts what one method allocates, with what it calls and without start-up.
#pragma once

#include "tools/lab/program.h"

namespace funarg::lab {

/// Runs the program silently, and gives what it allocates while a function called `name` is under way. That is the end
/// of a dotted path, such as "Route" or "Router.Route", and may fit several functions. What is made once per program
/// is left out: cached closures, and all that static constructors make.
/// Fails with status 2 if the name fits nothing, and with 4 if nothing that it fits has run.
llvm::Expected<ir::Profile> countWithin(Program program, const std::string& name, const strategies::Pipeline& pipeline,
                                        const Options& options);

} // namespace funarg::lab
