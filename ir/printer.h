// Writes IR as `.lam` that reads back.
#pragma once

#include "ir/module.h"

namespace funarg::ir {

std::string print(const Module& module);
/// A type as `.lam` spells it.
std::string print(const TypeTable& types, TypeId type);

} // namespace funarg::ir
