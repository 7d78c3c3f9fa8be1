#include "frontend/csharp/binding/assignments.h"

#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/variables.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

using ast::BinaryOp;

bool isEvent(const Expr* expr) {
  if (const auto* access = expr->as<PropertyAccess>()) return access->property->isEvent;
  return expr->as<FieldAccess>() && expr->as<FieldAccess>()->field->isEvent;
}

} // namespace

bool pointsIntoFrame(const Expr& address) {
  if (const auto* taken = address.as<AddressOf>()) {
    const Expr* root = taken->place;
    while (enclosingValue(*root)) root = enclosingValue(*root);
    return root->as<Dereference>() ? pointsIntoFrame(*root->as<Dereference>()->address)
                                   : root->variable() || !isPlace(*root);
  }
  if (const auto* choice = address.as<Conditional>())
    return pointsIntoFrame(*choice->then) || pointsIntoFrame(*choice->otherwise);
  if (const auto* steps = address.as<Sequence>()) return pointsIntoFrame(*steps->result);
  if (const auto* made = address.as<Call>()) {
    for (const auto& [argument, parameter] : llvm::zip(made->arguments, made->callee.function->parameters))
      if (parameter.isByReference() && parameter.refKind != RefKind::Out && pointsIntoFrame(*argument)) return true;
  }
  return address.variable() && address.variable()->pointsIntoFrame;
}

/// The left side of a deconstruction: one place, or else several parts.
struct AssignmentBinder::Target {
  Expr* place = nullptr;
  std::vector<Target> parts;
};

bool AssignmentBinder::isDiscard(const ast::Expr& syntax) {
  const auto* name = syntax.as<ast::Identifier>();
  return name && name->name == "_" && !locals_.findLocal("_") &&
         !program.findMembers(context_.function->owner->self, "_");
}

Expr* AssignmentBinder::bind(const ast::Assignment& syntax) {
  if (!syntax.op && syntax.target->as<ast::Tuple>())
    return deconstruct(*syntax.target, [&] { return expressions_.bindExpr(*syntax.value); }, VariableKind::Local);
  if (!syntax.op && isDiscard(*syntax.target)) {
    Expr* value = expressions_.bindTyped(*syntax.value);
    Expr* discarded = assignment(locals_.declareDesignated({}, value->type), value);
    discarded->as<Assignment>()->isDead = true;
    return discarded;
  }
  Expr* target = expressions_.bindTarget(*syntax.target);
  if (syntax.value->as<ast::Ref>()) return rebind(target, expressions_.bindExpr(*syntax.value));
  if (isEvent(target) && (syntax.op == BinaryOp::Add || syntax.op == BinaryOp::Subtract))
    return subscribe(target, syntax.op == BinaryOp::Add, expressions_.bindAs(*syntax.value, target->type));
  if (syntax.op || isEvent(target)) expressions_.requireReadable(target);
  requireAssignable(target);
  if (syntax.op) return compoundAssignment(*syntax.op, target, expressions_.bindExpr(*syntax.value));
  if (Variable* variable = target->variable()) --variable->reads;
  Expr* stored = assignment(target, conversions_.convert(expressions_.bindExpr(*syntax.value), target->type));
  // A setter gives nothing back, so the C# compiler keeps the value in a temporary. `asEffect` undoes this.
  return target->as<PropertyAccess>() ? sequence({}, stored, temporaryScope()) : stored;
}

Expr* AssignmentBinder::rebind(Expr* target, Expr* address) {
  Expr* local = target->as<Dereference>() ? target->as<Dereference>()->address : nullptr;
  Variable* variable = local ? local->variable() : nullptr;
  if (!variable || variable->kind == VariableKind::Receiver)
    reject(here, "CS8373", "only a `ref` variable can be given a `ref`");
  if (pointsIntoFrame(*address) && !variable->pointsIntoFrame)
    reject(here, "CS8374", "this does not live as long as what " + quote(variable->name) + " refers to");
  variable->isReassigned = true;
  return dereferenced(assignment(local, conversions_.convert(address, variable->type)), variable->refKind);
}

Expr* AssignmentBinder::bind(const ast::Increment& syntax) {
  Expr* target = expressions_.bindExpr(*syntax.operand);
  requireAssignable(target);
  Exprs effects;
  target = stabilize(target, effects);
  Expr* before = hold(target, effects);
  const std::string token = syntax.isDecrement ? "--" : "++";
  Expr* after = operators_.userOperator(token, {before});
  if (!after) {
    const Type* plain = target->type->withoutNullable();
    if (!plain->isNumeric() && !plain->is(TypeKind::Enum) && plain != program.decimalType &&
        !conversions_.converts(before, program.doubleType))
      reject(here, "CS0023", quote(token) + " cannot be applied to " + quote(target->type));
    after = operators_.binary(syntax.isDecrement ? BinaryOp::Subtract : BinaryOp::Add, before, integer(1));
  }
  Expr* stored = assignment(target, conversions_.cast(after, target->type));
  if (!syntax.isPostfix) return sequence(effects, stored);
  effects.push_back(stored);
  return sequence(effects, before);
}

void AssignmentBinder::requireAssignable(Expr* target, bool isInitializing) {
  if (target->as<Unknown>()) return;
  const At at(here, target->where);
  if (Variable* variable = target->variable(); variable && variable->scope) {
    if (variable->kind == VariableKind::Iteration || variable->kind == VariableKind::Resource)
      reject(here, "CS1656",
             quote(variable->name) + " is a " + (variable->kind == VariableKind::Iteration ? "`foreach`" : "`using`") +
                 " variable, so it cannot be assigned");
    if (variable->kind == VariableKind::Parameter && variable->function->isQueryClause())
      reject(here, "CS1947", quote(variable->name) + " is a range variable, so it cannot be assigned");
    if (variable->kind == VariableKind::Receiver && !variable->type->isValue())
      reject(here, "CS1604", "`this` cannot be assigned");
    variable->isReassigned = true;
  } else if (const auto* field = target->as<FieldAccess>()) {
    if (field->field->isReadonly && !isBeingConstructed(*field->field, field->receiver))
      reject(here, field->receiver ? "CS0191" : "CS0198",
             quote(field->field->name) + " is readonly, so only a constructor can assign it");
  } else if (const auto* access = target->as<PropertyAccess>()) {
    const Property& property = *access->property;
    const bool inConstructor = isBeingConstructed(property, access->receiver);
    const bool inHeir = context_.function->isInitializer() && access->receiver &&
                        access->receiver->variable() == context_.function->receiver;
    if (property.owner->isAnonymous && !inConstructor && !isInitializing)
      reject(here, "CS0200", "the members of an anonymous type cannot be assigned");
    if (!property.setter && !((property.storage || property.getter->backingField) && inConstructor))
      reject(here, "CS0200", quote(property.name) + " has no setter, so it cannot be assigned");
    if (property.isInitOnly && !inConstructor && !inHeir && !isInitializing)
      reject(here, "CS8852", quote(property.name) + " can only be set while its object is initialised");
    if (property.setter && !isAccessible(*property.setter))
      reject(here, "CS0272", "the setter of " + quote(property.name) + " is private");
    Expr* receiver = access->receiver;
    if (receiver && !receiver->type->isReference() &&
        !(property.setter && property.setter->isReadonly && !property.storage)) {
      if (receiver->type->isValue()) requireAssignableWhole(receiver);
      if (Variable* holder = variableHolding(*receiver)) holder->isReceiverOfCall = true;
    }
  } else if (const auto* indirect = target->as<Dereference>()) {
    if (indirect->isReadonly)
      reject(here, "CS8331", "this is reached by a readonly reference, so it cannot be assigned");
  } else if (!target->as<ArrayElement>() && !target->as<TupleElement>()) {
    reject(here, "CS0131", "only a variable, a property or an element can be assigned");
  }
  if (Expr* whole = enclosingValue(*target)) requireAssignableWhole(whole);
}

/// Assigning a part of a struct assigns the struct.
void AssignmentBinder::requireAssignableWhole(Expr* whole) {
  if (!isPlace(*whole))
    reject(here, "CS1612", "this " + quote(whole->type) + " is a copy, so its members cannot be assigned");
  if (Variable* variable = whole->variable(); variable && !variable->scope)
    variable->isReassigned = true;
  else
    requireAssignable(whole);
}

void AssignmentBinder::requireReferable(Expr* place, RefKind refKind) {
  if (place->as<PropertyAccess>()) reject(place->where, "CS0206", "a property cannot be passed by reference");
  if (!isPlace(*place)) reject(place->where, "CS1510", "only a variable can be passed by reference");
  if (refKind != RefKind::In) requireAssignable(place);
}

Expr* AssignmentBinder::compoundAssignment(BinaryOp op, Expr* target, Expr* value) {
  Exprs effects;
  target = stabilize(target, effects);
  Scope* scope = effects.empty() ? nullptr : temporaryScope();
  const Type* type = target->type;
  if (op == BinaryOp::Coalesce) {
    const Type* result = conversions_.converts(value, type->withoutNullable()) ? type->withoutNullable() : type;
    Expr* stored = conversion(assignment(target, conversions_.convert(value, type)), result);
    return sequence(effects, operators_.coalesce(target, stored), scope);
  }
  Expr* result = operators_.binary(op, target, value);
  // `b += 1` on a byte narrows its result again, but `i += 0.5` on an int is an error.
  const bool narrows =
      type->withoutNullable()->isNumeric() && (conversions_.converts(value, type) || op >= BinaryOp::ShiftLeft);
  return sequence(effects,
                  assignment(target, narrows ? conversions_.cast(result, type) : conversions_.convert(result, type)),
                  scope);
}

/// Unlike a field, an event is read after the handler has been evaluated.
Expr* AssignmentBinder::subscribe(Expr* event, bool isAdding, Expr* handler) {
  if (const auto* access = event->as<PropertyAccess>()) {
    Function* accessor = isAdding ? access->property->getter : access->property->setter;
    return call({accessor, access->owner}, access->receiver, {handler}, access->resolvedIn);
  }
  const FieldAccess& field = *event->as<FieldAccess>();
  if (field.field->isVirtual)
    return subscribe(
        property({field.receiver, program.findMembers(field.owner, field.field->name)->property, field.owner}),
        isAdding, handler);
  if (Variable* holder = variableHolding(*event)) holder->isReassigned = true;
  Exprs effects;
  event = stabilize(event, effects);
  handler = hold(handler, effects);
  effects.push_back(
      assignment(event, operators_.binary(isAdding ? BinaryOp::Add : BinaryOp::Subtract, event, handler)));
  return sequence(effects, nullptr);
}

/// C# evaluates the targets, then all of the values, and only then assigns.
Expr* AssignmentBinder::deconstruct(const ast::Expr& syntax, llvm::function_ref<Expr*()> value, VariableKind kind) {
  Exprs effects;
  Exprs stores;
  const Target target = bindDeconstructionTarget(syntax, kind, effects);
  Expr* assigned = distribute(target, value(), effects, stores);
  llvm::append_range(effects, stores);
  return sequence(effects, assigned);
}

AssignmentBinder::Target AssignmentBinder::bindDeconstructionTarget(const ast::Expr& syntax, VariableKind kind,
                                                                    Exprs& effects) {
  Target target;
  if (const auto* tuple = syntax.as<ast::Tuple>()) {
    for (const ast::Argument& element : tuple->elements)
      target.parts.push_back(bindDeconstructionTarget(*element.value, kind, effects));
  } else if (const auto* declaration = syntax.as<ast::Declaration>()) {
    const Type* type = isVar(*declaration->type) ? nullptr : resolve(*declaration->type);
    target.place = locals_.declareDesignated(declaration->name, type, kind);
  } else if (isDiscard(syntax)) {
    target.place = locals_.declareDesignated({}, nullptr);
  } else {
    Expr* place = expressions_.bindTarget(syntax);
    requireAssignable(place);
    target.place = stabilize(place, effects);
  }
  return target;
}

Expr* AssignmentBinder::distribute(const Target& target, Expr* value, Exprs& effects, Exprs& stores) {
  if (Expr* place = target.place) {
    value = hold(place->type ? conversions_.convert(value, place->type) : conversions_.requireType(value), effects);
    stores.push_back(assignment(conversions_.convert(place, value->type), value));
    return value;
  }
  const auto* written = value->as<NewTuple>();
  const bool matches = written && written->elements.size() == target.parts.size();
  const Exprs parts =
      matches ? written->elements : partsOf(conversions_.requireType(value), target.parts.size(), effects);
  Exprs assigned;
  for (const auto& [part, partValue] : llvm::zip(target.parts, parts))
    assigned.push_back(distribute(part, partValue, effects, stores));
  return tupleOf(std::move(assigned));
}

/// The elements of a tuple, or what a `Deconstruct` method gives.
Exprs AssignmentBinder::partsOf(Expr* value, size_t count, Exprs& effects) {
  Exprs parts;
  value = hold(value, effects);
  if (isUnknown(value)) return Exprs(count, unknown({}));
  if (value->type->is(TypeKind::Tuple)) {
    if (value->type->arguments.size() != count)
      reject(here, "CS8132", quote(value->type) + " does not have " + std::to_string(count) + " elements");
    for (size_t index = 0; index < count; ++index) parts.push_back(tupleElement(value, index));
    return parts;
  }
  Arguments arguments;
  for (size_t index = 0; index < count; ++index)
    arguments.push_back({locals_.declareDesignated({}, nullptr), RefKind::Out});
  Expr* called = calls_.callMember(value, "Deconstruct", arguments);
  effects.push_back(called);
  const Exprs& passed = (called->as<Sequence>() ? called->as<Sequence>()->result : called)->as<Call>()->arguments;
  for (const Expr* address : llvm::ArrayRef(passed).take_back(count)) parts.push_back(address->as<AddressOf>()->place);
  return parts;
}

} // namespace funarg::frontend::csharp
