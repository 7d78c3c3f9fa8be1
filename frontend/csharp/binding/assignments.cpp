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
  if (isEvent(target) && (syntax.op == BinaryOp::Add || syntax.op == BinaryOp::Subtract))
    return subscribe(target, syntax.op == BinaryOp::Add, expressions_.bindAs(*syntax.value, target->type));
  if (syntax.op || isEvent(target)) expressions_.requireReadable(target);
  requireAssignable(target);
  if (syntax.op) return compoundAssignment(*syntax.op, target, expressions_.bindExpr(*syntax.value));
  if (Variable* variable = target->variable()) --variable->reads;
  Exprs effects;
  if (target->as<TupleElement>()) target = stabilize(target, effects);
  Expr* stored = store(target, conversions_.convert(expressions_.bindExpr(*syntax.value), target->type));
  // A setter gives nothing back, so the C# compiler keeps the value in a temporary. `asEffect` undoes this.
  if (target->as<PropertyAccess>()) return sequence({}, stored, temporaryScope());
  return effects.empty() ? stored : sequence(effects, stored);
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
    if (!plain->isNumeric() && !plain->is(TypeKind::Enum))
      reject(here, "CS0023", quote(token) + " cannot be applied to " + quote(target->type));
    after = operators_.binary(syntax.isDecrement ? BinaryOp::Subtract : BinaryOp::Add, before, integer(1));
  }
  Expr* stored = store(target, conversions_.cast(after, target->type));
  if (!syntax.isPostfix) return sequence(effects, stored);
  effects.push_back(stored);
  return sequence(effects, before);
}

void AssignmentBinder::requireAssignable(Expr* target, bool isInitializing) {
  const At at(here, target->where);
  const auto isBeingConstructed = [&](const Member& member, const Expr* receiver) {
    const Function& function = *context_.function;
    const Variable* object = receiver ? receiver->variable() : nullptr;
    return function.owner == member.owner &&
           (member.isStatic ? function.kind == FunctionKind::StaticConstructor
                            : function.kind == FunctionKind::Constructor && object == function.receiver);
  };
  if (Variable* variable = target->variable(); variable && variable->scope) {
    if (variable->kind == VariableKind::Iteration)
      reject(here, "CS1656", quote(variable->name) + " is a `foreach` variable, so it cannot be assigned");
    if (variable->kind == VariableKind::Receiver) reject(here, "CS1604", "`this` cannot be assigned");
    if (variable->refKind == RefKind::In) reject(here, "CS8331", "an `in` parameter cannot be assigned");
    variable->isReassigned = true;
  } else if (const auto* field = target->as<FieldAccess>()) {
    if (field->field->isReadonly && !isBeingConstructed(*field->field, field->receiver))
      reject(here, field->receiver ? "CS0191" : "CS0198",
             quote(field->field->name) + " is readonly, so only a constructor can assign it");
  } else if (const auto* access = target->as<PropertyAccess>()) {
    const Property& property = *access->property;
    const bool inConstructor = isBeingConstructed(property, access->receiver);
    if (!property.setter && !(property.storage && inConstructor))
      reject(here, "CS0200", quote(property.name) + " has no setter, so it cannot be assigned");
    if (property.isInitOnly && !inConstructor && !isInitializing)
      reject(here, "CS8852", quote(property.name) + " can only be set while its object is initialised");
    if (property.setter && !isAccessible(*property.setter))
      reject(here, "CS0272", "the setter of " + quote(property.name) + " is private");
  } else if (const auto* element = target->as<TupleElement>()) {
    if (element->tuple->as<PropertyAccess>() || element->tuple->as<Call>())
      reject(here, "CS1612", "this tuple is a copy, so its elements cannot be assigned");
    requireAssignable(element->tuple);
  } else if (!target->as<ArrayElement>()) {
    reject(here, "CS0131", "only a variable, a property or an element can be assigned");
  }
}

Expr* AssignmentBinder::stabilize(Expr* target, Exprs& effects) {
  Expr* stable = program.make(*target);
  const auto keep = [&](Expr*& part) {
    if (part) part = hold(part, effects);
  };
  if (auto* field = stable->as<FieldAccess>()) {
    keep(field->receiver);
  } else if (auto* element = stable->as<ArrayElement>()) {
    keep(element->array);
    keep(element->index);
  } else if (auto* access = stable->as<PropertyAccess>()) {
    keep(access->receiver);
    llvm::for_each(access->arguments, keep);
  } else if (auto* part = stable->as<TupleElement>()) {
    part->tuple = stabilize(part->tuple, effects);
  }
  return stable;
}

/// Tuples are immutable in the IR, so assigning an element of a stable tuple replaces the whole.
Expr* AssignmentBinder::store(Expr* target, Expr* value) {
  const auto* part = target->as<TupleElement>();
  if (!part) return assignment(target, value);
  Exprs effects;
  value = hold(value, effects);
  Expr* old = hold(part->tuple, effects);
  Exprs elements;
  for (size_t index = 0; index < old->type->arguments.size(); ++index)
    elements.push_back(index == part->index ? value : tupleElement(old, index));
  effects.push_back(store(part->tuple, node(old->type, NewTuple{std::move(elements)})));
  return sequence(effects, value);
}

Expr* AssignmentBinder::compoundAssignment(BinaryOp op, Expr* target, Expr* value) {
  Exprs effects;
  target = stabilize(target, effects);
  Scope* scope = effects.empty() ? nullptr : temporaryScope();
  const Type* type = target->type;
  if (op == BinaryOp::Coalesce) {
    const Type* result = conversions_.converts(value, type->withoutNullable()) ? type->withoutNullable() : type;
    Expr* stored = conversion(store(target, conversions_.convert(value, type)), result);
    return sequence(effects, operators_.coalesce(target, stored), scope);
  }
  Expr* result = operators_.binary(op, target, value);
  // `b += 1` on a byte narrows its result again, but `i += 0.5` on an int is an error.
  const bool narrows = type->isNumeric() && (conversions_.converts(value, type) || op >= BinaryOp::ShiftLeft);
  return sequence(effects,
                  store(target, narrows ? conversions_.cast(result, type) : conversions_.convert(result, type)), scope);
}

/// Unlike a field, an event is read after the handler has been evaluated.
Expr* AssignmentBinder::subscribe(Expr* event, bool isAdding, Expr* handler) {
  if (const auto* access = event->as<PropertyAccess>()) {
    Function* accessor = isAdding ? access->property->getter : access->property->setter;
    return call({accessor, access->owner}, access->receiver, {handler});
  }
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
    stores.push_back(store(conversions_.convert(place, value->type), value));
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
  return {passed.end() - count, passed.end()};
}

} // namespace funarg::frontend::csharp
