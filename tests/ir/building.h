// Builds and edits modules directly, for IR that no source program gives.
#pragma once

#include "ir/builder.h"
#include "ir/traverse.h"
#include "tests/support/support.h"

namespace funarg::test {

/// A module whose entry function is what `fill` builds.
inline ir::Module buildMain(llvm::function_ref<void(ir::Builder&)> fill) {
  ir::Module module;
  module.entry = module.functions.add({"main", ir::unitType});
  ir::Builder builder(module, module.functions[module.entry].body, {1, 1});
  fill(builder);
  return module;
}

inline ir::Function& functionNamed(ir::Module& module, const std::string& name) {
  for (ir::Function& function : module.functions)
    if (function.name == name) return function;
  throw std::runtime_error("no function is named " + name);
}

/// The first statement with a `Node` in the named function.
template <class Node> ir::Stmt& firstStmt(ir::Module& module, const std::string& function = "main") {
  ir::Stmt* found = nullptr;
  ir::walk(functionNamed(module, function).body, [&](ir::Stmt& stmt) {
    if (!found && stmt.as<Node>()) found = &stmt;
  });
  if (!found) throw std::runtime_error(function + " has no such statement");
  return *found;
}

template <class Node> Node& first(ir::Module& module, const std::string& function = "main") {
  return std::get<Node>(firstStmt<Node>(module, function).op);
}

} // namespace funarg::test
