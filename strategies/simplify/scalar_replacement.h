#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// Turns each record that is only ever read and assigned, in the function that makes it, into a variable per field.
void replaceLocalObjects(ir::Module& module, ir::Block& body);

} // namespace funarg::strategies
