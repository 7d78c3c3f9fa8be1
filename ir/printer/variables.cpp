// Names a function's variables and labels. A variable keeps its name unless that would hide something in use.
#include "ir/printer/function_printer.h"
#include "ir/traverse.h"

namespace funarg::ir::printer {

FunctionPrinter::Scope::~Scope() {
  for (; printer_.inScope_.size() > outer_; printer_.inScope_.pop_back())
    printer_.visible_.remove(printer_.variableNames_.at(printer_.inScope_.back()));
}

void FunctionPrinter::avoidMentionedNames() {
  walk(module_.functions[id_].body, [&](const Stmt& stmt) {
    const auto* group = stmt.as<FunctionRef>();
    if (stmt.as<Call>() || (group && !group->receiver)) mentioned_.add(names_.function(*functionOf(stmt.op)));
    if (const GlobalId* global = globalOf(stmt.op)) mentioned_.add(names_.global(*global));
    if (const auto* made = stmt.as<Construct>()) mentioned_.add(names_.constructor(typeOf(stmt), made->caseIndex));
    if (stmt.as<New>() && module_.types.as<RecordType>(typeOf(stmt)))
      mentioned_.add(names_.constructor(typeOf(stmt), 0));
  });
}

std::string FunctionPrinter::choose(VarId var) {
  const std::string& hint = module_.variables[var].name;
  variableNames_[var] = hint.empty() ? "$" + std::to_string(++temporaryCount_) : visible_.choose(hint, &mentioned_);
  return spell(var);
}

void FunctionPrinter::enter(VarId var) {
  visible_.add(variableNames_.at(var));
  inScope_.push_back(var);
}

std::string FunctionPrinter::declare(VarId var) {
  if (outline_.isUnitTemporary(var) || (module_.variables[var].name.empty() && outline_.useCount(var) == 0)) return "_";
  std::string spelled = choose(var);
  enter(var);
  return spelled;
}

std::string FunctionPrinter::spell(VarId var) const {
  if (outline_.isUnitTemporary(var)) return "()";
  const std::string& name = variableNames_.at(var);
  return name.starts_with('$') ? name : spellName(name);
}

std::string FunctionPrinter::spell(LabelId label) {
  return "#" + std::to_string(labelNumbers_.try_emplace(label, labelNumbers_.size() + 1).first->second);
}

std::string FunctionPrinter::spellBuiltin(std::string_view name) const {
  return std::string(visible_.contains(name) || names_.isTaken(name) ? "@" : "").append(name);
}

} // namespace funarg::ir::printer
