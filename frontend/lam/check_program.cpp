// Checks a program's items in the order that they need each other.
#include "frontend/lam/checker.h"
#include "frontend/scanner.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace funarg::frontend::lam {

void ProgramChecker::check(Program& program, Types& types) {
  ProgramChecker checker(program, types);
  if (const FunctionDecl* entry = program.entry; entry && !entry->code.params.empty())
    fail(entry->code.params.front().pattern.where,
         quoted(entry->name.text) + " takes no parameters; read the command line with `arg(i, default)`");
  for (GlobalDecl& global : program.globals) checker.checkOnce(global);
  for (FunctionDecl& function : program.functions) checker.checkOnce(function);
  for (ClassDecl& each : program.classes) BodyChecker(checker, {}).checkMethods(each);
}

Type* ProgramChecker::use(FunctionDecl& function, FunctionUse& use, SourceLoc where) {
  use.function = &function;
  if (function.type->isClosed) return function.type;
  checkOnce(function);
  if (const auto open = placeInOpen_.find(&function); open != placeInOpen_.end()) {
    earliestReached_ = std::min(earliestReached_, open->second);
    return function.type;
  }
  use.typeArguments = types.freshen(function.typeVariables);
  return types.substitute(function.type, function.typeVariables, use.typeArguments, where);
}

Type* ProgramChecker::use(GlobalDecl& global) {
  if (!global.written) checkOnce(global);
  return global.type;
}

void ProgramChecker::checkOnce(GlobalDecl& global) {
  if (!global.value || !started_.insert(&global).second) return;
  BodyChecker checker(*this, {});
  checker.check(*global.value, global.type);
  global.runsCode = checker.runsCode();
}

void ProgramChecker::checkOnce(FunctionDecl& function) {
  if (!started_.insert(&function).second) return;
  const size_t place = placeInOpen_[&function] = open_.size();
  open_.push_back(&function);
  const size_t reachedByCaller = std::exchange(earliestReached_, place);
  BodyChecker(*this, declarations.typeParametersOf(function)).checkCode(function.code, function.type);
  if (earliestReached_ < place) {
    earliestReached_ = std::min(earliestReached_, reachedByCaller);
    return;
  }
  earliestReached_ = reachedByCaller;
  for (; open_.size() > place; open_.pop_back()) {
    generalize(*open_.back());
    placeInOpen_.erase(open_.back());
  }
}

void ProgramChecker::generalize(FunctionDecl& function) {
  llvm::SmallPtrSet<Type*, 8> seen;
  for (Type* declared : declarations.typeParametersOf(function)) {
    const auto refuse = [&](const char* because) {
      fail(declared->name->where,
           "the type parameter " + quoted(declared->name->text) + " must stay generic, but " + because);
    };
    if (resolve(declared)->isPinned) refuse("it is part of the type of a global");
    if (!seen.insert(resolve(declared)).second) refuse("a recursive call makes it the same as another");
  }
  seen.clear();
  types.forEachVariable(function.type, function.name.where, [&](Type* variable) {
    if (!variable->isPinned && seen.insert(variable).second) function.typeVariables.push_back(variable);
  });
}

} // namespace funarg::frontend::lam
