// Writes IR as `.lam` that reads back.
#pragma once

#include "ir/module.h"

namespace funarg::ir {

enum class Detail : uint8_t {
  Complete,
  Plain, ///< For people. It lacks the header and the marks that only reading back needs.
};

std::string print(const Module& module, Detail detail = Detail::Complete);
/// A type as `.lam` spells it.
std::string print(const TypeTable& types, TypeId type);

} // namespace funarg::ir
