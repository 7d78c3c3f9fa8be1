// Fat pointers: a function value is a pair of its code and its closure.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

void makeFunctionsFat(ir::Module& module, Journal& journal);

} // namespace funarg::strategies
