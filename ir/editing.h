// Edits of whole functions, which front ends and passes share.
#pragma once

#include "ir/module.h"

namespace funarg::ir {

/// A copy of a function's body that binds new variables and labels.
Block cloneBody(Module& module, const Block& body);

/// Drops the functions and the methods that the entry function cannot reach, and renumbers the other functions.
void removeUnreachableFunctions(Module& module);

/// For a function that is never entered, but is still mentioned.
void emptyBody(Function& function);

/// Whether any statement is by `author`.
bool hasCodeBy(const Module& module, Author author);

/// The number of statements at any depth.
size_t sizeOf(const Block& block);

} // namespace funarg::ir
