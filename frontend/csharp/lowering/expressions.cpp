#include "frontend/csharp/lowering/expressions.h"

#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/calls.h"
#include "frontend/csharp/lowering/delegates.h"
#include "frontend/csharp/lowering/folding.h"
#include "frontend/csharp/lowering/functions.h"
#include "frontend/csharp/lowering/objects.h"
#include "frontend/csharp/lowering/places.h"
#include "frontend/csharp/lowering/suspensions.h"
#include "frontend/csharp/lowering/value_operations.h"
#include "frontend/csharp/model/convertible.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

using ir::PrimOp;

namespace {

bool isCaptured(const Expr& expr) { return expr.variable() && expr.variable()->isCaptured; }

bool isVariableButNotThis(const Expr& expr) {
  return expr.variable() && expr.variable()->kind != VariableKind::Receiver;
}

bool makesDelegate(const Expr& expr) {
  if (const auto* choice = expr.as<Conditional>())
    return makesDelegate(*choice->then) || makesDelegate(*choice->otherwise);
  if (const auto* steps = expr.as<Sequence>()) return steps->result && makesDelegate(*steps->result);
  if (const auto* conversion = expr.as<Conversion>()) return makesDelegate(*conversion->operand);
  return expr.as<Closure>() || expr.as<MethodValue>();
}

} // namespace

Atom ExpressionLowering::lower(const Expr& expr) {
  const llvm::SaveAndRestore at(where, originOf(&expr, expr.where));
  if (where.isUsers()) blame_ = where;
  const size_t variablesBefore = module.variables.size();
  Atom value = lowerNode(expr);
  if (!value.var() || !frame_->function || !frame_->function->machineTag) return value;
  // Across an `await`, the C# compiler keeps a variable's value apart from the variable.
  if (frame_->function->isAsync && isVariableButNotThis(expr) && value.var().index < variablesBefore) {
    const ir::Copy copy{value};
    value = isNotNull(value) ? emitFresh(module.typeOf(value), copy) : emit(module.typeOf(value), copy);
  }
  if (value.var().index >= variablesBefore && module.variables[value.var()].name.empty())
    module.variables[value.var()].sourceType = representation_.sourceTypeOf(expr.type);
  return value;
}

Atom ExpressionLowering::lowerNode(const Expr& expr) {
  const Type* type = closed(expr.type);
  return ir::dispatch(
      expr.node, [&](const Literal& node) { return lower(node, type); },
      [&](const ir::OneOf<Local, ArrayElement, Dereference> auto&) { return places_.load(places_.placeOf(expr)); },
      [&](const AddressOf& node) { return places_.addressOf(places_.placeOf(*node.place)); },
      [&](const FieldAccess& node) -> Atom {
        if (enclosingValue(expr))
          return getField(lower(*node.receiver), representation_.indexOf(*node.field, closed(node.owner)));
        return bodies_.unmadeField(node) ? *bodies_.unmadeField(node) : places_.load(places_.placeOf(expr));
      },
      [&](const TupleElement& node) -> Atom { return getField(lower(*node.tuple), node.index); },
      [&](const PropertyAccess& node) { return accessProperty(node, nullptr); },
      [&](const Call& node) { return calls_.lowerCall(node); },
      [&](const Invoke& node) { return calls_.lowerInvoke(node); },
      [&](const NewArray& node) { return lower(node, type); },
      [&](const NewTuple& node) -> Atom { return tupleOf(lower(node.elements)); },
      [&](const Operation& node) {
        const std::optional<int64_t> folded = foldedValue(expr);
        return folded ? Atom::ofInt(*folded, typeOf(type)) : lower(node, type);
      },
      [&](const Concatenation& node) { return lower(node); }, [&](const Conversion& node) { return lower(node, type); },
      [&](const TypeTest& node) {
        if (const std::optional<int64_t> folded = foldedValue(expr)) return Atom::ofBool(*folded);
        return objects_.hasType(lower(*node.operand), closed(node.operand->type),
                                node.type ? closed(node.type) : nullptr);
      },
      [&](const Conditional& node) {
        if (const Expr* only = onlyBranchOf(node)) return lower(*only);
        return branch(
            typeOf(type), lower(*node.condition), [&] { return lower(*node.then); },
            [&] { return lower(*node.otherwise); });
      },
      [&](const Assignment& node) { return lower(node); }, [&](const Sequence& node) { return lower(node, false); },
      [&](const Closure& node) { return delegates_.asDelegate(delegates_.functionValue(node, type), type); },
      [&](const MethodValue& node) { return delegates_.asDelegate(delegates_.functionValue(node, type), type); },
      [&](const Throw& node) {
        end(ir::Fail{lower(*node.message), where});
        return zero(type);
      },
      [&](const Suspension& node) { return suspensions_.lower(node); },
      [&](const Unknown&) -> Atom { fail(blame_, "this could not be bound"); },
      [](const Pending&) -> Atom { llvm_unreachable("the binder converts every expression"); });
}

Atoms ExpressionLowering::lower(const Exprs& exprs) {
  Atoms atoms;
  for (const Expr* expr : exprs) atoms.push_back(lower(*expr));
  return atoms;
}

/// Lowers an expression whose value is not needed.
void ExpressionLowering::discard(const Expr& expr) {
  const llvm::SaveAndRestore at(where, originOf(&expr, expr.where));
  if (const auto* steps = expr.as<Sequence>()) {
    lower(*steps, true);
  } else if (const auto* tuple = expr.as<NewTuple>()) {
    for (const Expr* element : tuple->elements) discard(*element);
  } else if (const auto* choice = expr.as<Conditional>()) {
    if (const Expr* only = onlyBranchOf(*choice)) return discard(*only);
    const auto run = [&](const Expr* side) {
      discard(*side);
      return Atom();
    };
    branch(
        ir::unitType, lower(*choice->condition), [&] { return run(choice->then); },
        [&] { return run(choice->otherwise); });
  } else if (expr.as<Conversion>() && isImplicitlyConvertible(expr.as<Conversion>()->operand->type, expr.type)) {
    discard(*expr.as<Conversion>()->operand);
  } else if (const auto* store = expr.as<Assignment>();
             store && store->isDead && (makesDelegate(*store->value) || isCaptured(*store->value))) {
    discard(*store->value);
  } else if (isCaptured(expr)) {
    // `_ = big` is how a demonstration makes a lambda hold on to `big`, so the IR must mention it.
    emit(typeOf(closed(expr.type)), ir::Copy{lower(expr)});
  } else if (expr.as<Closure>() || expr.as<MethodValue>()) {
    discardDelegate(expr);
  } else {
    lower(expr);
  }
}

/// The C# compiler makes no delegate that nothing uses, so neither may the IR seem to use it.
void ExpressionLowering::discardDelegate(const Expr& expr) {
  const Type* type = closed(expr.type);
  expr.as<Closure>() ? delegates_.functionValue(*expr.as<Closure>(), type)
                     : delegates_.functionValue(*expr.as<MethodValue>(), type);
}

Atom ExpressionLowering::lower(const Literal& node, const Type* type) {
  return ir::dispatch(
      node.value, [&](std::monostate) { return zero(type); },
      [&](int64_t value) { return Atom::ofInt(value, typeOf(type)); },
      [&](double value) -> Atom { return ir::Constant{typeOf(type), std::bit_cast<int64_t>(value)}; },
      [&](const std::string& value) { return text(value); });
}

/// In generic code, .NET never makes the box of `(T)(object)value` if `T` is the value's own type.
Atom ExpressionLowering::lower(const Conversion& node, const Type* type) {
  const Conversion* boxing =
      node.operand->type->is(TypeKind::Object) ? withoutCast(node.operand)->as<Conversion>() : nullptr;
  const Expr& source = boxing && closed(boxing->operand->type) == type ? *boxing->operand : *node.operand;
  return objects_.convert(lower(source), closed(source.type), type);
}

Atom ExpressionLowering::lower(const Assignment& node) {
  if (const auto* access = node.target->as<PropertyAccess>()) return accessProperty(*access, node.value);
  const auto* access = node.target->as<FieldAccess>();
  // A class is initialised when its static field is stored, which is after the value has been evaluated.
  if (access && (!access->receiver || bodies_.unmadeField(*access))) {
    const Atom value = lower(*node.value);
    if (Atom* field = bodies_.unmadeField(*access)) return *field = value;
    places_.store(places_.placeOf(*node.target), value);
    return value;
  }
  const Place place = places_.placeOf(*node.target);
  const Atom value = lower(*node.value);
  places_.store(place, value);
  return value;
}

/// Assigns `value`, or reads if that is null.
Atom ExpressionLowering::accessProperty(const PropertyAccess& access, const Expr* value) {
  const Property& property = *access.property;
  // The binder checks the reads that are written, and this those that a `foreach`, an `await` or a pattern implies.
  if (!value && !property.getter) reject(blame_, "CS0154", "the property " + quote(property.name) + " has no getter");
  // A constructor assigns a property that has no setter through its field.
  Field* storage = value && !property.setter ? property.getter->backingField
                   : property.isVirtual      ? nullptr
                                             : property.storage;
  if (storage) {
    Expr* field = program_.make(
        Expr{FieldAccess{access.receiver, storage, access.owner}, typeOfMember(property.type, access.owner), where});
    return value ? lower(Assignment{field, const_cast<Expr*>(value)}) : lower(*field);
  }
  Call accessor{
      {value ? property.setter : property.getter, access.owner}, access.receiver, access.arguments, access.resolvedIn};
  if (!value) return calls_.lowerCall(accessor);
  accessor.arguments.push_back(const_cast<Expr*>(value));
  Atom assigned;
  calls_.lowerCall(accessor, &assigned);
  return assigned;
}

Atom ExpressionLowering::lower(const Operation& node, const Type* type) {
  const Atoms operands = lower(node.operands);
  if (node.op == PrimOp::Length) checkNotNull(operands.front());
  const ir::TypeId number = typeOf(type);
  const Atom minusOne = Atom::ofInt(-1, number);
  const bool divides =
      (node.op == PrimOp::Div || node.op == PrimOp::Rem) && (number == ir::int32Type || number == ir::intType);
  if (divides && (operands[0].var() || operands[0].constant()->bits == rangeOf(type).lowest) &&
      (operands[1].var() || operands[1] == minusOne)) {
    const Atom lowest = Atom::ofInt(number == ir::intType ? INT64_MIN : INT32_MIN, number);
    when(test(PrimOp::Eq, {operands[1], minusOne}), [&] {
      when(test(PrimOp::Eq, {operands[0], lowest}),
           [&] { functions_.raise("OverflowException", "Arithmetic operation resulted in an overflow."); });
    });
  }
  return prim(number, node.op, operands);
}

Atom ExpressionLowering::lower(const NewArray& node, const Type* type) {
  const Atom length = node.length ? lower(*node.length) : Atom();
  const Atoms elements = lower(node.elements);
  const auto make = [&]() -> Atom {
    if (!node.length) return arrayOf(type, elements);
    return allocate(type, ir::NewArray{length, Atom::zero(module.types.elementType(typeOf(type)))});
  };
  return node.isSpan ? uncounted(make) : make();
}

/// Hides from `GC.GetAllocatedBytesForCurrentThread` an allocation that .NET does not make.
Atom ExpressionLowering::uncounted(Fill allocate) {
  const Atom before = prim(ir::intType, PrimOp::AllocatedBytes, {});
  const Atom made = allocate();
  functions_.callLibrary("Compiler", "Discount", {before});
  return made;
}

/// Up to four operands are joined with no array. Among only strings, a character then needs no string of its own.
Atom ExpressionLowering::lower(const Concatenation& node) {
  const auto isString = [&](const Expr* operand) { return operand->type == program_.stringType; };
  const auto isText = [&](const Expr* operand) { return isString(operand) || operand->type == program_.charType; };
  const bool needsArray = node.operands.size() > 4;
  if (!needsArray && llvm::all_of(node.operands, isText) && !llvm::all_of(node.operands, isString)) {
    const Atoms values = lower(node.operands);
    const Atom mark = functions_.callLibrary("Runtime", "Begin", {});
    for (const auto& [value, operand] : llvm::zip(values, node.operands)) values_.appendValue({value}, operand->type);
    return functions_.callLibrary("Runtime", "End", {mark});
  }
  Atoms strings;
  for (const Expr* operand : node.operands) strings.push_back(values_.show(lower(*operand), closed(operand->type)));
  if (needsArray) return concatenateAll(std::move(strings));
  return calls_.callFunction(program_.libraryMethod("String", "Concat", Types(strings.size(), program_.stringType)),
                             strings);
}

Atom ExpressionLowering::concatenateAll(Atoms strings) {
  const Type* array = program_.types.array(program_.stringType);
  return calls_.callFunction(program_.libraryMethod("String", "Concat", {array}), {arrayOf(array, std::move(strings))});
}

Atom ExpressionLowering::arrayOf(const Type* type, Atoms elements) {
  if (variance_.holdsObjects(type))
    for (Atom& element : elements) element = objects_.convert(element, type->element(), program_.objectType);
  return allocate(type, ir::ArrayOf{std::move(elements)});
}

Atom ExpressionLowering::lower(const Sequence& node, bool isDiscarded) {
  const auto run = [&] {
    for (const Expr* effect : node.effects) discard(*effect);
    if (node.result && isDiscarded) discard(*node.result);
    return node.result && !isDiscarded ? lower(*node.result) : Atom();
  };
  if (!node.scope) return run();
  const size_t lambdasBefore = delegates_.lambdaCount();
  Atom result;
  ir::Block body = block([&] { return result = places_.inScope(node.scope, run); });
  if (delegates_.lambdaCount() != lambdasBefore) return emit(module.typeOf(result), ir::Nested{{}, std::move(body)});
  // With no lambda in it, nothing can tell that it is a scope.
  splice(std::move(body));
  return result;
}

} // namespace funarg::frontend::csharp
