#include "frontend/csharp/binding/functions.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/statements.h"
#include "frontend/csharp/binding/variables.h"

#include "frontend/csharp/binding/machines.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/limits.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/tasks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace funarg::frontend::csharp {

void FunctionBinder::bindMembers(TypeSymbol& symbol) {
  const Members& members = program.membersOf(&symbol);
  const auto attempt = [&](llvm::function_ref<void()> step) { program.attemptIn(symbol, step); };
  for (Field* field : members.fields)
    if (field->isConst) attempt([&] { constantOf(*field); });
  // The primary constructor comes last, since it stores the parameters that the other members turn out to use.
  for (Function* function : members.functions)
    if (function != members.primaryConstructor) attempt([&] { bindBody(*function); });
  if (members.primaryConstructor) attempt([&] { bindBody(*members.primaryConstructor); });
}

void FunctionBinder::bindBody(Function& function) {
  const bool isSupplied = function.kind == FunctionKind::Method && !function.syntax && !function.backingField &&
                          &function != program.topLevel;
  if (function.scope || isSupplied) return;
  const Scoped scoped(context_);
  const At at(here, function.where);
  function.isAsync |= &function == program.topLevel && program.user.awaits;
  enterFunction(function);
  if (&function == program.topLevel) {
    bindTopLevel(function);
  } else if (function.kind == FunctionKind::Constructor) {
    bindConstructor(function);
  } else if (function.backingField && !function.syntax) {
    bindAutomaticAccessor(function);
  } else {
    if (function.kind == FunctionKind::StaticConstructor) bindFieldInitializers(function);
    bindFunctionBody(function);
  }
  if (!function.owner->isLibrary) checkFlow(function);
}

void FunctionBinder::bindAutomaticAccessor(Function& function) {
  Field& field = *function.backingField;
  Expr* place =
      names_.fieldAccess(function.receiver ? valueOf(function.receiver) : nullptr, field, function.owner->self);
  if (function.parameters.empty()) return function.body.push_back(statement(Return{place}));
  Expr* value = local(function.parameterVariables.front());
  if (field.isEvent)
    value = callLibrary("Multicast", function.name.starts_with("add_") ? "Combine" : "Remove", {place, value},
                        {field.type});
  function.body.push_back(statement(Evaluate{assignment(place, value)}));
}

void FunctionBinder::enterFunction(Function& function) {
  context_ = {.function = &function,
              .names = function.outerNames,
              .errors = function.parent ? context_.errors : nullptr,
              .isChecked = function.parent && context_.isChecked,
              .isInInitializer = function.parent && context_.isInInitializer,
              .memberName = function.parent               ? context_.memberName
                            : function.memberName.empty() ? &function.name
                                                          : &function.memberName};
  function.scope = locals_.openScope();
  if (!function.isStatic && !function.parent) {
    // A struct's constructor builds its result in a variable.
    const Type* self = function.owner->self;
    const bool builds = function.kind == FunctionKind::Constructor && self->isValue();
    const bool isReadonly =
        function.isReadonly && !function.isInitAccessor && !(function.backingField && !function.parameters.empty());
    const RefKind refKind = builds || !passesThisByAddress(self) ? RefKind::None
                            : isReadonly                         ? RefKind::In
                                                                 : RefKind::Ref;
    function.receiver = program.make(Variable{"this", passedAs(self, refKind), function.where, VariableKind::Receiver,
                                              &function, function.scope, refKind});
    function.receiver->isReassigned = builds;
  }
  const auto isUnderscore = [](const Parameter& parameter) { return parameter.name == "_"; };
  const bool hasDiscards = function.isAnonymous() && llvm::count_if(function.parameters, isUnderscore) > 1;
  for (const Parameter& parameter : function.parameters) {
    const std::string name = hasDiscards && isUnderscore(parameter) ? "" : parameter.name;
    Variable* variable = locals_.addVariable({name, parameter.where}, passedAs(parameter.type, parameter.refKind),
                                             VariableKind::Parameter);
    variable->refKind = parameter.refKind;
    function.parameterVariables.push_back(variable);
    if (parameter.defaultValue) defaultArgument(function, parameter, parameter.type);
    if (!parameter.syntax) continue;
    if (parameter.syntax->isRangeVariable && parameter.syntax->rangeVariables.empty())
      locals_.requireUnusedOutside({name, parameter.where});
    for (const ast::RangeVariable& range : parameter.syntax->rangeVariables)
      locals_.addName(range.name, {variable, nullptr, &range});
  }
  if (function.isAsync || function.isIterator()) context_.machine = machines_.open(function);
}

void FunctionBinder::bindFunctionBody(Function& function) {
  if (!function.syntax) return;
  Machine* machine = function.isAnonymous() ? nullptr : context_.machine;
  if (!machine) return bindWrittenBody(function, function.result);
  const Type* result = function.isIterator() ? nullptr : awaitedResultOf(function.result);
  if (!result && !function.isIterator())
    reportUnless(function.result, function.where, "CS1983", "an async function cannot give " + quote(function.result));
  context_.returns = &machine->returns;
  bindWrittenBody(function, result);
  for (Stmt* stmt : machine->returns) {
    if (function.isIterator()) report(makeError(stmt->where, "CS1622", "an iterator cannot `return`"));
    statements_.convertReturn(*stmt, result ? result : program.unknownType());
  }
  machines_.finish(*machine, machine->returns);
}

void FunctionBinder::bindWrittenBody(Function& function, const Type* result) {
  if (const auto& block = function.syntax->block) {
    statements_.declareAhead(block->statements);
    return statements_.bindStatements(block->statements, function.body);
  }
  const ast::Expr& syntax = *function.syntax->expression;
  const At at(here, syntax.where);
  function.body.push_back(result == program.voidType ? statement(Evaluate{statements_.bindEffect(syntax)})
                                                     : statements_.returning(expressions_.bindExpr(syntax)));
}

/// A constructor's body is a scope of its own, inside that of its parameters.
void FunctionBinder::bindConstructor(Function& function) {
  const Type* self = function.owner->self;
  if (function.chainedArguments && !function.chainsToBase) {
    bindChainedCall(function, self);
  } else {
    const bool copies = function.owner->isRecord && !self->isValue() && function.parameters.size() == 1 &&
                        identical(function.parameters.front().type, self) &&
                        &function != program.membersOf(function.owner).primaryConstructor;
    if (!copies) bindFieldInitializers(function);
    const Type* base = baseOf(self);
    if (base && (!holdsAnyLayout(base) || (function.chainedArguments && !function.chainedArguments->empty())))
      bindChainedCall(function, base);
  }
  const size_t prologue = function.body.size();
  Block body{locals_.openScope()};
  bindFunctionBody(function);
  body.statements.assign(function.body.begin() + prologue, function.body.end());
  function.body.resize(prologue);
  function.body.push_back(statement(std::move(body)));
}

void FunctionBinder::bindChainedCall(Function& function, const Type* type) {
  const llvm::SaveAndRestore inInitializer(context_.isInInitializer, true);
  function.body.push_back(recovery_.guard([&] { return statement(Evaluate{chainedCall(function, type)}); }));
}

Expr* FunctionBinder::chainedCall(Function& function, const Type* type) {
  const Arguments arguments =
      function.chainedArguments ? calls_.bindArguments(*function.chainedArguments) : Arguments{};
  if (function.chainsToBase && function.owner->hasUnknownBase && !function.owner->base) failSilently();
  MethodGroup constructors = creation_.constructorsOf(type);
  const auto takesNothing = [](const FunctionUse& use) { return use.function->parameters.empty(); };
  if (type->isValue() && arguments.empty() && llvm::none_of(constructors.methods, takesNothing))
    return sequence({}, nullptr);
  if (!type->isValue()) constructors.receiver = local(function.receiver);
  const Function* chosen = calls_.requireOverload(constructors, arguments).use.function;
  for (const Function* next = chosen; next; next = next->chainedTo)
    if (next == &function) reject(here, "CS0768", "this constructor calls itself");
  function.chainedTo = chosen;
  Expr* chained = calls_.callGroup(constructors, arguments);
  return type->isValue() ? assignment(local(function.receiver), chained) : chained;
}

void FunctionBinder::bindFieldInitializers(Function& function) {
  const Members& members = program.membersOf(function.owner);
  const auto initialize = [&](Field& field, Expr* value) {
    Expr* receiver = function.isStatic ? nullptr : local(function.receiver);
    Expr* target = names_.fieldAccess(receiver, field, function.owner->self);
    function.body.push_back(statement(Evaluate{assignment(target, value)}));
  };
  const Scoped scoped(context_);
  context_.isInInitializer = true;
  // Initialisers see only a primary constructor's parameters, and see those that members use as fields.
  const NameTable& parameters = *context_.names;
  context_.names = nullptr;
  locals_.openNames(function.scope);
  if (&function == members.primaryConstructor) {
    context_.names->entries = parameters.entries;
    for (const auto& [parameter, variable] : llvm::zip(function.parameters, function.parameterVariables)) {
      const auto stored = members.primaryFields.find(&parameter);
      if (stored == members.primaryFields.end()) continue;
      initialize(*stored->second, local(variable));
      context_.names->entries.erase(parameter.name);
    }
  }
  for (Field* field : members.fields) {
    if (!field->initializer || field->isConst || field->isStatic != function.isStatic) continue;
    const Scoped ownNames(context_);
    const At at(here, field->where);
    context_.memberName = &field->name;
    locals_.openNames(function.scope);
    initialize(*field, expressions_.bindAs(*field->initializer, field->type));
  }
}

/// The statements give an exit status if any of them returns a value.
void FunctionBinder::bindTopLevel(Function& function) {
  std::vector<Stmt*> returns;
  context_.returns = &returns;
  statements_.declareAhead(program.user.statements);
  statements_.bindStatements(program.user.statements, function.body);
  const bool hasStatus = llvm::any_of(returns, [](const Stmt* stmt) { return stmt->as<Return>()->value; });
  function.result = hasStatus ? program.intType : program.voidType;
  for (Stmt* stmt : returns) statements_.convertReturn(*stmt, function.result);
  if (hasStatus) function.body.push_back(returns.emplace_back(statement(Return{integer(0)})));
  if (!function.isAsync) return;
  function.result = program.libraryType("Task", hasStatus ? Types{program.intType} : Types{});
  machines_.finish(*context_.machine, returns);
}

Context FunctionBinder::constantContext(TypeSymbol* owner, Function* within) {
  Function* function = program.make(Function{{"", here, owner, Access::Private, true}});
  function->parent = within;
  NameTable* names = program.make(NameTable{within ? within->outerNames : nullptr, function, program.make<Scope>()});
  return {function, names};
}

Expr* FunctionBinder::bindConstant(const ast::Expr& syntax, const Type* type) {
  Expr* value = expressions_.bindAs(syntax, type);
  // A `decimal` is worked out again wherever it is used.
  if (type->withoutNullable() == program.decimalType) return value;
  const auto* wrapped = type->is(TypeKind::Nullable) ? value->as<Conversion>() : nullptr;
  const Expr* plain = wrapped ? wrapped->operand : value;
  if (plain->as<Literal>()) return value;
  if (const auto* parts = plain->as<Concatenation>()) {
    size_t bytes = 0;
    for (const Expr* part : parts->operands)
      if (const auto* text = part->constant<std::string>()) bytes += text->size();
    stringConstantLimit.check(bytes, syntax.where);
  }
  if (!holdsUnknown(*plain)) reportUnless(type, syntax.where, "CS0133", "this must be a constant");
  return unknown({}, type);
}

Expr* FunctionBinder::constantOf(Field& field) {
  if (field.constant) return field.constant;
  if (std::exchange(field.isBeingEvaluated, true))
    reject(field.where, "CS0110", "the value of " + quote(field.name) + " depends on itself");
  const Scoped scoped(context_, constantContext(field.owner, nullptr));
  const At at(here, field.where);
  if (field.owner->kind != TypeKind::Enum) return field.constant = bindConstant(*field.initializer, field.type);
  int64_t value = 0;
  if (const Expr* given = field.initializer ? bindConstant(*field.initializer, field.owner->underlying)
                          : field.previous  ? constantOf(*field.previous)
                                            : nullptr) {
    if (!given->constant<int64_t>()) return field.constant = unknown({}, field.type);
    value = static_cast<int64_t>(static_cast<uint64_t>(*given->constant<int64_t>()) + (field.initializer ? 0 : 1));
  }
  return field.constant = conversion(literal(program.longType, value), field.type);
}

Expr* FunctionBinder::defaultArgument(Function& function, const Parameter& parameter, const Type* type) {
  if (llvm::is_contained(defaultsBeingBound_, parameter.defaultValue))
    reject(parameter.where, "CS1736", "the default value of " + quote(parameter.name) + " depends on itself");
  const llvm::SaveAndRestore outer(defaultsBeingBound_);
  defaultsBeingBound_.push_back(parameter.defaultValue);
  const Scoped scoped(context_, constantContext(function.owner, &function));
  Expr* value = bindConstant(*parameter.defaultValue, parameter.type);
  return value->constant<std::monostate>() ? defaultOf(type) : node(type, value->node);
}

} // namespace funarg::frontend::csharp
