#include "ir/suspensions.h"

#include "ir/traverse.h"

namespace funarg::ir {
namespace {

void addSuspends(const Stmt& stmt, std::vector<const Stmt*>& found) {
  if (stmt.as<Suspend>()) found.push_back(&stmt);
  if (stmt.as<Lambda>()) return;
  forEachBlock(stmt.op, [&](const Block& block) {
    for (const Stmt& inner : block.stmts) addSuspends(inner, found);
  });
}

} // namespace

std::vector<const Stmt*> suspendsOf(const Stmt& stmt) {
  std::vector<const Stmt*> found;
  addSuspends(stmt, found);
  return found;
}

std::vector<const Stmt*> suspendsOf(const Block& block) {
  std::vector<const Stmt*> found;
  for (const Stmt& stmt : block.stmts) addSuspends(stmt, found);
  return found;
}

std::set<TypeId> findLastingStarts(const Module& module) {
  std::set<TypeId> holders;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const auto* copy = stmt.as<CopyStart>()) holders.insert(module.typeOf(copy->from));
    });
  return holders;
}

} // namespace funarg::ir
