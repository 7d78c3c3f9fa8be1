#include "frontend/csharp/binding/variables.h"

namespace funarg::frontend::csharp {
namespace {

[[noreturn]] void rejectStaticCapture(const Function& function, const std::string& name, SourceLoc where) {
  const bool isThis = name == "this";
  if (!function.isAnonymous())
    reject(where, isThis ? "CS8422" : "CS8421",
           "the static local function " + quote(function.name) + " cannot capture " + quote(name));
  const std::string what = function.kind == FunctionKind::Lambda ? "lambda" : "anonymous method";
  reject(where, isThis ? "CS8821" : "CS8820", "a static " + what + " cannot capture " + quote(name));
}

} // namespace

Scope* LocalNames::openScope() {
  openNames(program.make<Scope>());
  return context_.names->scope;
}

void LocalNames::openNames(Scope* scope) {
  context_.names = program.make(NameTable{context_.names, context_.function, scope});
}

void LocalNames::requireUnusedOutside(const ast::Name& name) {
  const Function* writer = context_.function;
  for (const NameTable* table = context_.names->outer; table; table = table->outer) {
    if (table->function != writer && !writer->isQueryClause()) return;
    writer = table->function;
    if (table->entries.contains(name.text))
      return report(makeError(name.where, "CS1931",
                              "the range variable " + quote(name.text) + " has the name of another variable"));
  }
}

void LocalNames::addName(const ast::Name& name, NameTable::Entry entry) {
  NameTable& table = *context_.names;
  for (const NameTable* outer = table.outer; outer && outer->function == table.function; outer = outer->outer)
    if (outer->entries.contains(name.text))
      report(makeError(name.where, "CS0136",
                       quote(name.text) + " is already the name of something in an enclosing scope"));
  const auto [existing, isNew] = table.entries.emplace(name.text, entry);
  if (isNew) return;
  const Variable* other = existing->second.variable;
  if (other && other->kind == VariableKind::Parameter)
    report(makeError(name.where,
                     entry.variable && entry.variable->kind == VariableKind::Parameter ? "CS0100" : "CS0136",
                     quote(name.text) + " is already the name of a parameter"));
  else
    report(makeError(name.where, "CS0128", quote(name.text) + " is already declared in this scope"));
  existing->second = entry;
}

Variable* LocalNames::addVariable(const ast::Name& name, const Type* type, VariableKind kind) {
  Scope* scope = context_.names->scope;
  Variable* variable = program.make(Variable{name.text, type, name.where, kind, context_.function, scope});
  scope->variables.push_back(variable);
  if (!name.text.empty()) addName(name, {variable});
  return variable;
}

/// With no type, it takes the one that it is converted to.
Expr* LocalNames::declareDesignated(const ast::Name& name, const Type* type, VariableKind kind) {
  const At at(here, name.where ? name.where : here);
  const bool isNamed = !name.text.empty() && name.text != "_";
  Variable* variable =
      isNamed ? addVariable(name, type, kind) : program.make(Variable{"", type, here, VariableKind::Temporary});
  if (type) return node(type, Local{variable, /*isDeclaration=*/true});
  return pending({"a new variable", [](const Type*) { return true; },
                  [this, variable](const Type* target) {
                    variable->type = target;
                    return node(target, Local{variable, /*isDeclaration=*/true});
                  }});
}

const NameTable::Entry* LocalNames::findLocal(const std::string& name) const {
  for (const NameTable* table = context_.names; table; table = table->outer)
    if (const auto found = table->entries.find(name); found != table->entries.end()) return &found->second;
  return nullptr;
}

Expr* LocalNames::useVariable(Variable& variable) {
  if (variable.constant) return node(variable.type, variable.constant->node);
  if (!variable.type || (variable.kind == VariableKind::Local && here < variable.where))
    reject(here, "CS0841", quote(variable.name) + " is used before its declaration is complete");
  for (Function* function = context_.function; function != variable.function; function = function->parent) {
    if (function->isStatic) rejectStaticCapture(*function, variable.name, here);
    if (variable.kind == VariableKind::Receiver && variable.function->owner->kind == TypeKind::Struct)
      reject(here, "CS1673", "a struct's `this` cannot be captured");
    if (isRefStruct(variable.type))
      reject(here, "CS8175", quote(variable.name) + " is a `ref struct`, so it cannot be captured");
    if (variable.refKind != RefKind::None)
      reject(here, "CS1628", quote(variable.name) + " is passed by reference, so it cannot be captured");
    variable.isCaptured = true;
    function->captures.insert(&variable);
  }
  ++variable.reads;
  return valueOf(&variable);
}

void LocalNames::useLocalFunction(const Function& used) {
  if (used.isStatic) return;
  for (const Function* function = context_.function; function != used.parent; function = function->parent)
    if (function->isStatic) rejectStaticCapture(*function, used.name, here);
}

/// `member` is what needs it, or is empty if `this` is written.
Expr* LocalNames::useThis(const std::string& member) {
  const Function& method = enclosingMember();
  if (hasThis()) return useVariable(method.receiverCopy ? *method.receiverCopy : *method.receiver);
  const bool isTooEarly = method.receiver != nullptr;
  if (member.empty()) reject(here, isTooEarly ? "CS0027" : "CS0026", "there is no `this` here");
  if (isTooEarly) reject(here, "CS0236", "an initialiser cannot use " + quote(member) + ", which is not static");
  reject(here, "CS0120", quote(member) + " is not static, so it needs an object");
}

} // namespace funarg::frontend::csharp
