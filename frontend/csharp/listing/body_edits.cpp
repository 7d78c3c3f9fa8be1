#include "frontend/csharp/listing/body_edits.h"

#include "frontend/csharp/syntax/grammar.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// Whether it gets its value from outside the statements of its scope, and so is copied when that opens.
bool isGiven(const SourceTokens& in, const Variable& variable) {
  const std::optional<size_t> opener = in.openerAround(in.indexAt(variable.where));
  return variable.kind == VariableKind::Parameter || variable.kind == VariableKind::Iteration ||
         (opener && *opener > 0 && in.is(*opener - 1, "catch"));
}

/// The first token of the type that ends just before `name`, if one does.
std::optional<size_t> typeBefore(SourceTokens& in, size_t name) {
  const std::optional<size_t> level = in.openerAround(name);
  std::optional<size_t> first;
  for (size_t at = name; at-- > 0;) {
    if (at == level || in.isAny(at, {";", "{", "}", "=", "=>"})) break;
    if (in.pastType(at) == name && !in.isAny(at, {"await", "scoped"})) first = at;
  }
  return first;
}

size_t endOfStatement(SourceTokens& in, size_t first) {
  const Cursor::FunctionScope mayAwait(in, /*isAsync=*/true);
  in.moveTo(first);
  grammar::parseStatement(in);
  return in.next();
}

} // namespace

const Function& hostOf(const Function& function) {
  const Function* host = &function;
  for (const Function* inner = &function; inner->parent; inner = inner->parent)
    if (inner->isQueryClause() || inner->tree == Function::Tree::Yes) host = inner->parent;
  return *host;
}

ir::Edit insertAfterBrace(const SourceTokens& in, size_t opener, const std::vector<std::string>& statements) {
  const std::string gap = in.gapBefore(opener + 1);
  return in.insertAfter(opener, gap + llvm::join(statements, gap));
}

void BodyEdits::add(const Function& user, ir::Edit edit) {
  if (edit.begin == edit.end || listing_.rewritten.insert(edit.begin).second) edits_[&user].push_back(std::move(edit));
}

std::vector<std::string> BodyEdits::creationOf(const NamedDisplayClass& displayClass) const {
  const Function& owner = *displayClass.opened.owner;
  const std::string& self = displayClass.variable;
  std::vector<std::string> statements{
      "var " + self + " = " +
      (displayClass.isStruct ? "default(" + displayClass.type + ");" : "new " + displayClass.type + "();")};
  if (displayClass.parent)
    statements.push_back(self + "." + displayClass.parentField + " = " + names_.pathTo(*displayClass.parent, owner) +
                         ";");
  if (displayClass.holdsThis) statements.push_back(self + ".<>4__this = " + names_.pathToThis(owner) + ";");
  for (const Variable* field : displayClass.fields)
    if (field->scope == displayClass.opened.scope && isGiven(listing_.tokens.fileOf(field->where), *field))
      statements.push_back(self + "." + field->name + " = " + field->name + ";");
  return statements;
}

void BodyEdits::openStatement(const Function& user, size_t first, SourceTokens& in,
                              const std::vector<std::string>& statements) {
  if (in.is(first, "{")) return add(user, insertAfterBrace(in, first, statements));
  const std::string gap = in.gapBefore(first);
  add(user, in.insertBefore(first, "{ " + llvm::join(statements, gap) + gap));
  add(user, in.insertAfter(endOfStatement(in, first) - 1, " }"));
}

void BodyEdits::addDisplayClass(const NamedDisplayClass& displayClass) {
  const auto& [scope, owner, where, isStatement] = displayClass.opened;
  if (&hostOf(*owner) != owner) return;
  const std::vector<std::string> creation = creationOf(displayClass);
  // The top-level statements have the position of the first of them.
  if (scope == owner->scope || (where == owner->where && !isTopLevel(*owner)))
    return llvm::append_range(prologues_[owner], creation);

  SourceTokens& in = tokensOf(where);
  const size_t first = in.indexAt(where);
  const bool isForTurn =
      llvm::any_of(scope->variables, [](const Variable* each) { return each->kind == VariableKind::Iteration; });
  if (isForTurn) return openStatement(*owner, in.pastBrackets(first + (in.is(first, "await") ? 2 : 1)), in, creation);
  if (isStatement ? !in.isAny(first, {"case", "default"}) : in.is(first, "{"))
    return openStatement(*owner, first, in, creation);
  if (const size_t body = in.stepOver(first + 1); in.is(first, "catch") && in.is(body, "{"))
    return openStatement(*owner, body, in, creation);
  // No statement can stand here.
  add(*owner, in.insertBefore(first, "/* " + llvm::join(creation, " ") + " */ "));
}

void BodyEdits::addMention(const Inventory::Mention& mention, bool isCached) {
  const Function& user = hostOf(*mention.user);
  const Expr& expr = *mention.expr;
  if (!expr.where) return;
  if (expr.variable()) return addVariable(user, *expr.variable(), expr.where);
  if (expr.as<MethodValue>()) return addMethodGroup(user, expr, isCached);
  const NamedFunction* callee = names_.find(expr.as<Call>()->callee.function);
  if (callee && &hostOf(*callee->nested.function) == callee->nested.function) addCall(user, *callee, expr.where);
}

void BodyEdits::addVariable(const Function& user, const Variable& variable, SourceLoc where) {
  SourceTokens& in = tokensOf(where);
  const size_t at = in.indexAt(where);
  if (variable.kind == VariableKind::Receiver) {
    const std::string self = names_.pathToThis(user);
    if (self == "this") return;
    if (in.isAny(at, {"this", "base"})) add(user, in.replace({at, at + 1}, in.is(at, "this") ? self : self + ".base"));
    if (in.isName(at)) add(user, in.replace({at, at + 1}, self + "." + std::string(in[at].spelling)));
    return;
  }
  const NamedDisplayClass* home = names_.homeOf(&variable);
  if (!home || &hostOf(*variable.function) != variable.function) return;
  if (declared_.insert(&variable).second)
    addDeclaration(variable, names_.pathTo(*home, *variable.function) + "." + variable.name);
  if (llvm::StringRef(in[at].spelling).ltrim('@') == variable.name && where != variable.where &&
      (at == 0 || !in.is(at - 1, ".")))
    add(user, in.replace({at, at + 1}, names_.pathTo(*home, user) + "." + std::string(in[at].spelling)));
}

void BodyEdits::addDeclaration(const Variable& variable, const std::string& field) {
  const Function& owner = *variable.function;
  SourceTokens& in = tokensOf(variable.where);
  const size_t name = in.indexAt(variable.where);
  if (isGiven(in, variable)) {
    // A scope that was merged into another makes no object of its own, so its variable is copied on its own.
    const std::optional<size_t> opener = in.openerAround(name);
    if (opener && variable.scope != names_.homeOf(&variable)->opened.scope && variable.kind != VariableKind::Parameter)
      openStatement(owner, in.pastBrackets(*opener), in, {field + " = " + variable.name + ";"});
    return;
  }
  const std::optional<size_t> type = typeBefore(in, name);
  const bool startsStatement =
      type && (*type == 0 || in.isAny(*type - 1, {";", "{", "}", ":"}) || (*type > 1 && in.is(*type - 2, "for")));
  const bool isDeclarator = in.is(name + 1, "=") || (!type && in.is(name - 1, ",") && in.isAny(name + 1, {",", ";"}) &&
                                                     !in.is(in.openerAround(name).value_or(0), "("));
  if (!isDeclarator && !(startsStatement && in.isAny(name + 1, {",", ";"}))) {
    // In a pattern, in a deconstruction, or after `out`.
    const bool keepsType = type && !in.isAny(*type - 1, {"out", "(", ","});
    return add(owner, in.replace({keepsType ? name : type.value_or(name), name + 1}, field));
  }
  if (!in.is(name + 1, "=")) {
    if (startsStatement && in.is(name + 1, ";")) add(owner, in.replace({*type, name + 2}, ""));
    return;
  }
  const std::string array = in.is(name + 2, "{") ? " new " + spellingOf(variable.type) : "";
  const std::optional<TokenRange> value =
      array.empty() ? in.expressionAt(name + 2) : TokenRange{name + 2, in.pastBrackets(name + 2)};
  if (startsStatement && value && in.is(value->end, ";"))
    add(owner, in.replace({*type, name + 2}, field + " =" + array));
  else
    add(owner, in.insertAfter(name + 1, " " + field + " =" + array));
}

void BodyEdits::addCall(const Function& user, const NamedFunction& callee, SourceLoc where) {
  SourceTokens& in = tokensOf(where);
  const Function& function = *callee.nested.function;
  const size_t name = in.indexAt(where), opener = in.pastSimpleName(name);
  if (!in.is(name, function.name) || !in.is(opener, "(") || listing_.rewritten.contains(where)) return;
  const bool needsTypes = !callee.target && function.typeParameters.empty();
  add(user,
      in.replace({name, name + 1}, names_.pathTo(callee, user) + (needsTypes ? typeParametersOf(&function) : "")));
  llvm::ListSeparator comma;
  std::string structs = in.is(opener + 1, ")") ? "" : llvm::StringRef(comma).str();
  for (const NamedDisplayClass* each : callee.structs)
    structs += llvm::StringRef(comma).str() + "ref " + each->variable;
  add(user, in.insertBefore(in[opener].closer, structs));
}

void BodyEdits::addMethodGroup(const Function& user, const Expr& group, bool isCached) {
  const Function& method = *group.as<MethodValue>()->method.function;
  const NamedFunction* local = names_.find(&method);
  SourceTokens& in = tokensOf(group.where);
  const size_t name = in.indexAt(group.where);
  if (!in.isName(name) || !group.type || !listing_.wrapped.insert(group.where).second) return;
  const TokenRange range = in.accessEndingIn(name);
  std::string target = nameOf(group.as<MethodValue>()->method.owner) + "." + in.lineOf({name, range.end});
  if (local) {
    const bool needsTypes = !local->target && method.typeParameters.empty();
    target = names_.pathTo(*local, user) + (needsTypes ? typeParametersOf(&method) : "");
    add(user, in.replace({name, name + 1}, target));
  }
  if (group.as<MethodValue>()->isExplicit) return;
  const std::string type = spellingOf(group.type);
  const std::string cache =
      isCached ? listing_.generated[user.owner].cacheFor(type, target, method.name) + " ?\?= " : "";
  add(user, in.insertBefore(range.first, (isCached ? "(" + cache : "") + "new " + type + "("));
  add(user, in.insertAfter(range.end - 1, isCached ? "))" : ")"));
}

} // namespace funarg::frontend::csharp
