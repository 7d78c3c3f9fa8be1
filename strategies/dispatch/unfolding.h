// The first step of `specialize`: a copy of a function for each mention of it, and of a class for each allocation.
#pragma once

#include "strategies/pass.h"

namespace funarg::strategies {

/// What each function and each class of an unfolded module is a copy of.
struct Originals {
  std::vector<ir::FuncId> functions;
  std::vector<ir::ClassId> classes;
  /// For each function, a number that two copies share if they have one original and the same branches of it.
  std::vector<uint32_t> texts;
};

/// Replaces the module's functions and classes with a tree of copies, nearest to the entry function first. A copy has
/// only the branches and methods that can run. The copies may hold `baseBudget` statements, and `budgetPerStatement`
/// more for each of the program's.
Originals unfold(ir::Module& module, Journal& journal, size_t baseBudget, size_t budgetPerStatement);

} // namespace funarg::strategies
