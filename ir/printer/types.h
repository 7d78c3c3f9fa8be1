// Spells types, one level at a time.
#pragma once

#include "ir/types.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::ir::printer {

/// `types` with commas between them.
std::string spellList(const std::vector<TypeId>& types, llvm::function_ref<std::string(TypeId)> spellPart);
/// A record or a variant is spelled as its name, which may not be one that reads back.
std::string spellType(const Type& type, llvm::function_ref<std::string(TypeId)> spellPart);

} // namespace funarg::ir::printer
