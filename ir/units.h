// Separate compilation: the division of a program into units, and what crosses their borders.
#pragma once

#include "ir/module.h"

#include <unordered_set>

namespace funarg::ir {

enum class Unit : uint8_t {
  Program,
  File,     ///< C#'s library is one more file.
  Function, ///< A top-level function or a method, with its lambdas and all its instantiations.
};

/// Fills in `Module::units`, unless the program makes only one.
void divide(Module& module, Unit unit);

/// What more than one unit uses. All else is as if it had been declared private.
struct Exports {
  explicit Exports(const Module& module);

  std::unordered_set<FuncId> functions;
  std::unordered_set<GlobalId> globals;
  std::unordered_set<TypeId> types;
};

} // namespace funarg::ir
