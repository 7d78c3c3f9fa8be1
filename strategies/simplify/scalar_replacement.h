// Takes apart the objects that one function makes and keeps to itself.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

// Each gives whether it has brought to light what an object with a class holds, which may be another such object.

/// Makes an object with a class only once its constructor has stored its fields, and with those values.
bool foldInitialStores(ir::Block& body);

/// Turns each record that is only ever read and assigned, in the function that makes it, into a variable per field.
bool replaceLocalObjects(ir::Module& module, ir::Block& body);

/// Turns each struct variable that is built from its fields into a variable per field, so that to assign one field says
/// nothing about the others.
bool splitStructVariables(ir::Module& module, ir::Block& body);

} // namespace funarg::strategies
