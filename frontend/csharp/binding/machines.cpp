#include "frontend/csharp/binding/machines.h"

#include "frontend/csharp/binding/flow.h"
#include "frontend/csharp/model/convertible.h"
#include "frontend/csharp/model/hierarchy.h"
#include "frontend/csharp/model/tasks.h"

namespace funarg::frontend::csharp {
namespace {

/// The nearest class of `type`'s line that declares `name`, with what it declares.
std::pair<const Type*, const MemberGroup*> findInherited(Program& program, const Type* type, const std::string& name) {
  for (const Type* owner = type; owner; owner = baseOf(owner))
    if (const MemberGroup* group = program.findMembers(owner, name)) return {owner, group};
  fail({}, "the library lacks " + quote(nameOf(type) + "." + name));
}

} // namespace

/// It is not listed in its scope, since the rules for caching delegates do not count it.
Variable* MachineBinder::hiddenVariable(Function& function, const Type* type) {
  Variable* variable = program.make(Variable{"", type, here, VariableKind::Temporary, &function, function.scope});
  variable->isReassigned = true;
  return variable;
}

Machine* MachineBinder::open(Function& function) {
  if (function.isIterator() && function.isAnonymous()) reject(here, "CS1621", "a lambda cannot `yield`");
  for (const Parameter& parameter : function.parameters)
    if (parameter.isByReference() || isRefStruct(parameter.type))
      report(makeError(parameter.where,
                       !parameter.isByReference() ? "CS4012"
                       : function.isAsync         ? "CS1988"
                                                  : "CS1623",
                       "an iterator or an async function cannot take a parameter by reference"));
  function.machineTag = program.make(TypeParameter{"Tag"});
  program.hasHandlers |= function.isAsync && !function.owner->isLibrary;
  if (function.receiver && function.receiver->refKind != RefKind::None) {
    function.receiverCopy = hiddenVariable(function, function.owner->self);
    function.receiverCopy->name = "this";
    function.receiverCopy->kind = VariableKind::Receiver;
  }
  Machine* machine = program.make(Machine{&function, hiddenVariable(function, nullptr), program.make<Label>()});
  if (function.isIterator()) machine->variable->type = iteratorClassOf(*machine);
  return machine;
}

const Type* MachineBinder::iteratorClassOf(Machine& machine) {
  const Function& function = *machine.function;
  const std::string kind = function.isAsync ? "Async" : "";
  const bool isEnumerable = isLibraryType(function.result, "I" + kind + "Enumerable");
  if (!isEnumerable && !isLibraryType(function.result, "I" + kind + "Enumerator")) {
    reportUnless(function.result, here, isLibraryType(function.result, "IAsyncEnumerable") ? "CS8403" : "CS1624",
                 "this function cannot `yield`, since it gives " + quote(function.result));
    return machine.element = program.unknownType();
  }
  machine.element = function.result->arguments.empty() ? program.objectType : function.result->element();
  return program.libraryType(kind + (isEnumerable ? "Iterator" : "IteratorCursor"),
                             {machine.element, program.types.parameter(function.machineTag)});
}

const Type* MachineBinder::asyncClassOf(const Function& function) {
  Types arguments = function.result->arguments;
  arguments.push_back(program.types.parameter(function.machineTag));
  const std::string kind = isTaskLike(function.result) ? function.result->symbol->name : "Void";
  return program.libraryType(kind + "Machine", std::move(arguments));
}

Expr* MachineBinder::memberOf(const Machine& machine, const std::string& name) {
  const auto [owner, group] = findInherited(program, machine.variable->type, name);
  Expr* receiver = conversion(local(machine.variable), owner);
  if (group->property) return property({receiver, group->property, owner});
  return node(typeOfMember(group->field->type, owner), FieldAccess{receiver, group->field, owner});
}

/// A static method takes the machine, which may be null, as its first argument.
Expr* MachineBinder::callMachine(const Machine& machine, const std::string& name, Exprs arguments,
                                 Types typeArguments) {
  const auto [owner, group] = findInherited(program, machine.variable->type, name);
  const FunctionUse method{group->methods.front(), owner, std::move(typeArguments)};
  if (!method.function->isStatic) return call(method, local(machine.variable), std::move(arguments));
  const Type* taken = typeOfMember(method.function->parameters.front().type, owner);
  arguments.insert(arguments.begin(), conversion(local(machine.variable), taken));
  return call(method, nullptr, std::move(arguments));
}

Expr* MachineBinder::suspending(Machine& machine, Expr* leave) {
  const int32_t point = ++machine.lastPoint;
  return sequence({assignment(memberOf(machine, "Point"), integer(point))},
                  node(program.boolType, Suspension{machine.variable, point, leave}));
}

/// Only the first suspension returns to a caller, so what the later ones give is dropped.
Stmt* MachineBinder::yielding(Machine& machine, Expr* value) {
  Stmt* leave = statement(Jump{machine.end});
  if (!value) return leave;
  if (machine.variable->type->is(TypeKind::Unknown)) return statement(Evaluate{value});
  Expr* nothing = defaultOf(machine.function->result);
  Exprs effects;
  if (machine.function->isAsync)
    nothing = sequence({callMachine(machine, "Yield", {hold(value, effects)})}, nothing);
  else
    effects.push_back(assignment(memberOf(machine, "Value"), value));
  return statement(If{sequence(effects, suspending(machine, nothing)), leave});
}

void MachineBinder::completeWaits(Machine& machine, Variable* result) {
  const Function& function = *machine.function;
  for (const auto& [awaiter, suspension, isInFinally] : machine.waits) {
    const At at(here, suspension->where);
    const auto implements = [&, type = awaiter->type](const char* name) {
      return isSubtype(type, program.libraryType(name));
    };
    const char* method = implements("IMachineAwaiter")             ? "AwaitOwn"
                         : implements("ICriticalNotifyCompletion") ? "AwaitCritical"
                                                                   : "Await";
    Expr* pending = isTaskLike(function.result)           ? memberOf(machine, "Pending")
                    : function.result != program.voidType ? defaultOf(function.result)
                                                          : nullptr;
    Exprs& effects = suspension->as<Sequence>()->effects;
    if (!function.isIterator())
      effects.push_back(conditional(
          hasValue(local(machine.variable)), sequence({}, nullptr),
          sequence({assignment(local(machine.variable), newLibraryObject(machine.variable->type, {}))}, nullptr)));
    effects.push_back(
        suspending(machine, sequence({callMachine(machine, method, {addressOf(awaiter)}, {awaiter->type})}, pending)));
    // There is no result yet, and saying so keeps it out of the machine.
    if (result && !isInFinally) effects.push_back(assignment(local(result), defaultOf(result->type)));
  }
}

Stmt* MachineBinder::catchingAll(Machine& machine, Stmt* body) {
  const Type* result = machine.function->result;
  const Type* exception = program.libraryType("Exception");
  Variable* caught = program.make(Variable{"", exception, here, VariableKind::Temporary});
  Expr* failure = callMachine(machine, "Fail", {local(caught)});
  if (machine.element) failure = sequence({failure}, defaultOf(result));
  return statement(
      TryCatch{body, {{exception, program.make<Scope>(), caught, nullptr, nullptr, statement(Return{failure})}}});
}

void MachineBinder::finish(Machine& machine, const std::vector<Stmt*>& returns) {
  Function& function = *machine.function;
  const At at(here, function.where);
  const Type* kind = function.isIterator() ? machine.variable->type : function.result;
  if (kind->is(TypeKind::Unknown) || (!function.isIterator() && !awaitedResultOf(kind))) return;
  if (machine.awaitsInHandler) nestBody(machine);
  if (function.isIterator())
    finishIterator(machine);
  else
    finishAsync(machine, returns);
  if (function.receiverCopy)
    function.body.insert(function.body.begin(),
                         statement(Evaluate{assignment(local(function.receiverCopy), valueOf(function.receiver))}));
}

/// The C# compiler moves an `await` out of a handler before it converts closures, and wraps the body in a block as it
/// does. So the parameters get a display class apart from the locals.
void MachineBinder::nestBody(Machine& machine) {
  Function& function = *machine.function;
  Scope* inner = std::exchange(function.scope, program.make<Scope>());
  for (Variable* variable : {function.receiver, function.receiverCopy, machine.variable})
    if (variable) variable->scope = function.scope;
  for (Variable* parameter : function.parameterVariables) {
    parameter->scope = function.scope;
    if (std::erase(inner->variables, parameter)) function.scope->variables.push_back(parameter);
  }
  function.body = {statement(Block{inner, std::move(function.body)})};
  // That block stands for no part of the lambda, so the compiler's search for a reason to cache a delegate passes it
  // and finds the lambda itself, as it would find a loop.
  if (function.kind == FunctionKind::Lambda && inner->declaresLocals())
    function.body = {
        statement(Block{program.make(Scope{.hasTemporaries = true, .isAroundLoop = true}), std::move(function.body)})};
}

void MachineBinder::finishAsync(Machine& machine, const std::vector<Stmt*>& returns) {
  Function& function = *machine.function;
  machine.variable->type = asyncClassOf(function);
  const Type* type = awaitedResultOf(function.result);
  Variable* result = type == program.voidType ? nullptr : hiddenVariable(function, type);
  if (result && reachesEnd(function)) report(missingReturnIn(function));
  if (result) function.body.push_back(statement(Evaluate{node(program.voidType, Throw{string("no result")})}));
  for (Stmt* stmt : returns) {
    if (!stmt->as<Return>() || (result && !stmt->as<Return>()->value)) continue;
    const At at(here, stmt->where);
    Block leaving{nullptr, {statement(Jump{machine.end})}};
    if (result)
      leaving.statements.insert(leaving.statements.begin(),
                                statement(Evaluate{assignment(local(result), stmt->as<Return>()->value)}));
    stmt->node = std::move(leaving);
  }
  completeWaits(machine, result);
  function.body = {statement(Evaluate{assignment(local(machine.variable), defaultOf(machine.variable->type))}),
                   catchingAll(machine, statement(Block{nullptr, std::move(function.body), machine.end}))};
  // The C# compiler keeps the copy of a struct, whether or not it is used.
  if (function.receiverCopy) function.body.push_back(statement(Evaluate{local(function.receiverCopy)}));
  function.body.push_back(statement(Return{callMachine(machine, "Finish", result ? Exprs{local(result)} : Exprs{})}));
}

void MachineBinder::separateParameters(Machine& machine, Exprs& creation, Exprs& start) {
  Function& function = *machine.function;
  Scope* inner = std::exchange(function.scope, program.make<Scope>());
  for (Variable* variable : {function.receiver, function.receiverCopy, machine.variable})
    if (variable) variable->scope = function.scope;
  for (auto&& [parameter, variable] : llvm::zip(function.parameters, function.parameterVariables)) {
    const bool takesToken = parameter.syntax && parameter.syntax->isEnumeratorCancellation &&
                            isLibraryType(function.result, "IAsyncEnumerable");
    if (variable->isCaptured || takesToken) {
      Variable* copy = std::exchange(
          variable, program.make(Variable{variable->name, variable->type, variable->where, variable->kind, &function}));
      if (takesToken) creation.push_back(assignment(memberOf(machine, "Token"), local(variable)));
      start.push_back(assignment(local(copy), takesToken ? memberOf(machine, "CombinedToken") : local(variable)));
    }
    variable->scope = function.scope;
  }
  function.body = {statement(Block{inner, std::move(function.body), machine.end})};
}

/// The body's scope is entered only at the first `MoveNext`, and again for each enumeration.
void MachineBinder::finishIterator(Machine& machine) {
  Function& function = *machine.function;
  Exprs creation{assignment(local(machine.variable), newLibraryObject(machine.variable->type, {}))}, start;
  separateParameters(machine, creation, start);
  // Each enumeration works on a copy of a struct, whether or not it changes it.
  if (function.receiverCopy) start.push_back(assignment(local(function.receiverCopy), local(function.receiverCopy)));
  Expr* self = local(machine.variable);
  Exprs lasting;
  // This copy does nothing, but says that the start is kept even if the program never enumerates twice.
  if (function.result->symbol->name.ends_with("Enumerable"))
    lasting.push_back(callLibrary("Runtime", "CopyStart", {self, self}, {self->type}));
  creation.push_back(
      node(program.boolType, Suspension{machine.variable, 0, sequence(lasting, conversion(self, function.result))}));
  Stmt* body = function.body.front();
  std::vector<Stmt*>& statements = std::get<Block>(body->node).statements;
  statements.insert(statements.begin(), statement(Evaluate{sequence(start, nullptr)}));
  Expr* nothing = defaultOf(function.result);
  if (function.isAsync) {
    completeWaits(machine, nullptr);
    body = catchingAll(machine, body);
    nothing = sequence({callMachine(machine, "Finish", {})}, nothing);
  }
  function.body = {statement(Evaluate{sequence(creation, nullptr)}), body, statement(Return{nothing})};
}

} // namespace funarg::frontend::csharp
