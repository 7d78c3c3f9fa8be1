// What of a module its entry function can reach.
#pragma once

#include "ir/module.h"

#include <set>

namespace funarg::ir {

/// A method is reached once both its class and its selector are.
struct Reachable {
  std::set<FuncId> functions;
  std::set<ClassId> classes;      ///< Those that objects are made with, and the class of texts.
  std::set<SelectorId> selectors; ///< Those that are invoked.

  bool hasMethod(ClassId owner, SelectorId selector) const {
    return classes.contains(owner) && selectors.contains(selector);
  }
};

/// Everything is reachable in a module that has no entry function.
Reachable findReachable(const Module& module);

} // namespace funarg::ir
