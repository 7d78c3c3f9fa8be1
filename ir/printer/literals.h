// Spells constants.
#pragma once

#include "ir/module.h"

#include <llvm/ADT/StringRef.h>

namespace funarg::ir::printer {

struct Character {
  llvm::StringRef bytes;
  char32_t code;
  bool isPrintable;
};

/// A byte that starts no valid UTF-8 is an unprintable character of its own.
Character firstCharacter(llvm::StringRef bytes);
/// `bytes` in double quotes, with escapes for what is not printable UTF-8.
std::string spellString(std::string_view bytes);
/// Empty for the zero value of a type that has no literal for it.
std::string spellConstant(const Module& module, Constant constant);

} // namespace funarg::ir::printer
