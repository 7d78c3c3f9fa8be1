#include "frontend/csharp/binding/creation.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/overloads.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

Expr* CreationBinder::bind(const ast::NewObject& syntax) {
  const Type* written = syntax.type ? resolve(*syntax.type) : nullptr;
  const auto create = [this, &syntax, arguments = calls_.bindArguments(syntax.arguments)](const Type* type) {
    Expr* object = construct(type, arguments);
    if (!syntax.initializer) return object;
    Exprs effects;
    object = hold(object, effects);
    initialize(object, *syntax.initializer->as<ast::Initializer>(), effects);
    return sequence(effects, object, temporaryScope());
  };
  if (written) return create(written);
  return pending({"`new()`", [](const Type* type) { return !type->is(TypeKind::Void); }, create});
}

Expr* CreationBinder::construct(const Type* type, const Arguments& arguments) {
  if (type->is(TypeKind::Delegate)) return groups_.newDelegate(type, arguments);
  if (type->symbol && type->symbol->isStatic)
    reject(here, "CS0712", quote(type) + " is a static class, so it has no instances");
  if (arguments.empty() && type->isValue()) return defaultOf(type);
  if (arguments.empty() && (type->parameter || type == program.objectType))
    return callLibrary("Compiler", "Create", {}, {type});
  MethodGroup constructors{.name = {nameOf(type), here}, .owner = type, .constructs = true};
  if (type == program.stringType) {
    constructors.methods = program.findMembers(type, "Create")->methods;
  } else if (type->symbol) {
    const std::vector<Function*>& all = program.membersOf(type->symbol).constructors;
    llvm::copy_if(all, std::back_inserter(constructors.methods), [&](Function* one) { return isAccessible(*one); });
    if (constructors.methods.empty() && !all.empty() && !type->symbol->isLibrary)
      names_.requireAccessible(*all.front());
  }
  if (type->is(TypeKind::Tuple) && arguments.size() == type->arguments.size()) {
    Exprs elements;
    for (const Argument& argument : arguments) elements.push_back(argument.value);
    return conversions_.convert(tupleOf(elements), type);
  }
  if (constructors.methods.empty() && !overloads_.bestDotnetOverloads(constructors, arguments, {}).empty())
    unsupported(here, "this constructor of .NET's " + quote(type) + " is");
  if (constructors.methods.empty()) reject(here, "CS1729", quote(type) + " has no such constructor");
  return calls_.callGroup(constructors, arguments);
}

void CreationBinder::initialize(Expr* object, const ast::Initializer& syntax, Exprs& effects) {
  for (const ast::ExprPtr& element : syntax.elements) {
    const At at(here, element->where);
    const auto* setting = element->as<ast::Assignment>();
    if (!setting || !setting->setsMember) {
      Arguments arguments;
      if (const auto* several = element->as<ast::Initializer>())
        for (const ast::ExprPtr& part : several->elements) arguments.push_back({expressions_.bindExpr(*part)});
      else
        arguments.push_back({expressions_.bindExpr(*element)});
      effects.push_back(calls_.callMember(object, "Add", std::move(arguments)));
      continue;
    }
    const auto* name = setting->target->as<ast::Identifier>();
    const auto* index = setting->target->as<ast::ElementAccess>();
    Expr* target =
        name ? names_.instanceMember(object, {name->name, here}) : indexing_.elementOf(object, index->arguments);
    if (const auto* nested = setting->value->as<ast::Initializer>()) {
      initialize(assignments_.stabilize(conversions_.requireType(expressions_.requireReadable(target)), effects),
                 *nested, effects);
    } else {
      assignments_.requireAssignable(target, true);
      effects.push_back(assignment(target, conversions_.convert(expressions_.bindExpr(*setting->value), target->type)));
    }
  }
}

Expr* CreationBinder::bind(const ast::NewArray& syntax) {
  const Type* element = syntax.element ? resolve(*syntax.element) : nullptr;
  if (element == program.voidType) reject(here, "CS1547", "`void` cannot be used here");
  Expr* length = syntax.lengths.empty() ? nullptr : indexing_.asIndex(expressions_.bindExpr(*syntax.lengths.front()));
  if (!syntax.initializer) {
    if (!length || !element) reject(here, "CS1586", "a new array needs a length or its elements");
    return node(program.types.array(element), NewArray{length});
  }
  Exprs values = bindElements(*syntax.initializer->as<ast::Initializer>(), element);
  if (length && (!length->constant<int64_t>() || static_cast<size_t>(*length->constant<int64_t>()) != values.size()))
    reject(length->where, "CS0847", "the length must be a constant equal to the number of elements");
  if (!element) {
    element = conversions_.commonType(values);
    if (!element && !values.empty()) element = conversions_.naturalType(values.front());
    if (!element) reject(here, "CS0826", "the array's elements have no common type");
    for (Expr*& value : values) value = conversions_.convert(value, element);
  }
  return node(program.types.array(element), NewArray{nullptr, std::move(values)});
}

/// `element` may be null, which leaves them unconverted.
Exprs CreationBinder::bindElements(const ast::Initializer& syntax, const Type* element) {
  Exprs values;
  for (const ast::ExprPtr& item : syntax.elements)
    values.push_back(element ? conversions_.convert(expressions_.bindExpr(*item), element)
                             : expressions_.bindExpr(*item));
  return values;
}

/// As for `params` and `[...]`, which share one empty array.
Expr* CreationBinder::arrayOf(const Type* element, const Exprs& values) {
  if (values.empty()) return callLibrary("Array", "Empty", {}, {element});
  return node(program.types.array(element), NewArray{nullptr, values});
}

/// The type of the elements that `[...]` may give to `type`, or null.
const Type* CreationBinder::collectionElement(const Type* type) {
  if (type->is(TypeKind::Array) || (isAbsent(type) && type->arguments.size() == 1)) return type->element();
  if (!type->is(TypeKind::Class) || !program.findMembers(type, "At")) return nullptr;
  return program.typeOfMember(program.findMembers(type, "At")->methods.front()->result, type);
}

Expr* CreationBinder::bind(const ast::Collection& syntax) {
  Exprs values;
  Exprs singles;
  for (const ast::ExprPtr& element : syntax.elements) {
    const auto* range = element->as<ast::Range>();
    const bool isSpread = range && !range->low && range->high;
    values.push_back(isSpread ? expressions_.bindTyped(*range->high)
                              : singles.emplace_back(expressions_.bindExpr(*element)));
  }
  const auto accepts = [this, singles](const Type* type) {
    const Type* element = collectionElement(type);
    return element && llvm::all_of(singles, [&](Expr* value) { return conversions_.converts(value, element); });
  };
  const auto build = [this, &syntax, values, hasSpreads = singles.size() < values.size()](const Type* type) {
    const Type* element = collectionElement(type);
    if (!element && program.findMembers(type, "Add"))
      unsupported(here, "a collection expression that makes " + quote(type) + " is");
    if (!element) reject(here, "CS9174", "a collection expression cannot make " + quote(type));
    const bool isArray = type->is(TypeKind::Array);
    if (isArray && !hasSpreads) {
      Exprs converted;
      for (Expr* value : values) converted.push_back(conversions_.convert(value, element));
      return arrayOf(element, converted);
    }
    const Type* list = program.libraryType("List", {element});
    Exprs effects;
    Expr* capacity = integer(0);
    Exprs items = values;
    for (auto&& [item, written] : llvm::zip(items, syntax.elements)) {
      const bool isSpread = written->as<ast::Range>() != nullptr;
      if (hasSpreads) item = hold(isSpread ? item : conversions_.convert(item, element), effects);
      capacity =
          operation(program.intType, ir::PrimOp::Add, {capacity, isSpread ? indexing_.lengthOf(item) : integer(1)});
    }
    Expr* made = isArray ? callLibrary("Compiler", "BeginArray", {capacity}, {element})
                         : construct(type, identical(type, list) ? Arguments{{capacity}} : Arguments{});
    made = hold(made, effects);
    for (const auto& [item, written] : llvm::zip(items, syntax.elements))
      effects.push_back(calls_.callMember(made, written->as<ast::Range>() ? "AddRange" : "Add", {{item}}));
    return sequence(effects, isArray ? callLibrary("Compiler", "EndArray", {made}, {element}) : made, temporaryScope());
  };
  return pending({.description = "a collection expression", .accepts = accepts, .convert = build, .elements = singles});
}

} // namespace funarg::frontend::csharp
