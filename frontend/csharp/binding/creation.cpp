#include "frontend/csharp/binding/creation.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/expressions.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/method_groups.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/overloads.h"
#include "frontend/csharp/model/records.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

Expr* CreationBinder::bind(const ast::NewObject& syntax) {
  const Type* written = syntax.type ? resolve(*syntax.type) : nullptr;
  const auto create = [this, &syntax, arguments = calls_.bindArguments(syntax.arguments)](const Type* type) {
    Expr* object = construct(type, arguments);
    if (!syntax.initializer) return object;
    Exprs effects;
    object = holdCopy(object, effects);
    initialize(object, *syntax.initializer->as<ast::Initializer>(), effects);
    return sequence(effects, object, temporaryScope());
  };
  if (written) return create(written);
  return pending({"`new()`", [](const Type* type) { return !type->is(TypeKind::Void); },
                  [this, create](const Type* type) { return conversion(create(type->withoutNullable()), type); }});
}

Expr* CreationBinder::bind(const ast::With& syntax) {
  Expr* original = expressions_.bindTyped(*syntax.operand);
  const Type* type = original->type;
  if (!type->isValue() && !isUnknown(original) && !names_.findMembers(type, recordCloneName))
    reject(here, "CS8858", "`with` needs a record or a struct, unlike " + quote(type));
  Exprs effects;
  Expr* copy = holdCopy(type->isValue() ? original : conversion(calls_.callMember(original, recordCloneName, {}), type),
                        effects);
  initialize(copy, *syntax.initializer->as<ast::Initializer>(), effects);
  return sequence(effects, copy, temporaryScope());
}

Expr* CreationBinder::bind(const ast::AnonymousObject& syntax) {
  std::vector<std::string> names;
  Types types;
  Exprs values;
  for (const ast::Argument& member : syntax.members) {
    if (llvm::is_contained(names, member.name.text))
      reject(member.name.where, "CS0833", "this object already has a member named " + quote(member.name.text));
    Expr* value = values.emplace_back(expressions_.bindExpr(*member.value));
    if (!value->type || value->type == program.voidType)
      reject(value->where, "CS0828", "a member cannot take its type from " + describe(value));
    names.push_back(member.name.text);
    types.push_back(value->type);
  }
  return newLibraryObject(program.anonymousType(names, std::move(types)), std::move(values));
}

MethodGroup CreationBinder::constructorsOf(const Type* type) {
  MethodGroup constructors{.name = {nameOf(type), here}, .owner = type, .constructs = true};
  if (!type->symbol) return constructors;
  const std::vector<Function*>& all = type == program.stringType ? program.findMembers(type, "Create")->methods
                                                                 : program.membersOf(type->symbol).constructors;
  for (Function* one : all)
    if (type == program.stringType || isAccessible(*one)) constructors.methods.push_back({one, type});
  if (constructors.methods.empty() && !all.empty() && !type->symbol->isLibrary) names_.requireAccessible(*all.front());
  return constructors;
}

Expr* CreationBinder::construct(const Type* type, const Arguments& arguments) {
  if (type->is(TypeKind::Unknown)) return calls_.callUnknown(unknown({}), arguments, type);
  if (type->is(TypeKind::Delegate)) return groups_.newDelegate(type, arguments);
  if (type->symbol && type->symbol->isStatic)
    reject(here, "CS0712", quote(type) + " is a static class, so it has no instances");
  if (type->symbol && type->symbol->isAbstract)
    reject(here, "CS0144", quote(type) + " is abstract, so it has no instances of its own");
  if (type->parameter) {
    if (!arguments.empty() || !(type->parameter->hasConstructor || type->isValue()))
      reject(here, "CS0304", quote(type) + " is not known to have such a constructor");
    return callLibrary("Compiler", "Create", {}, {type});
  }
  const auto takesNothing = [](const Function* one) { return one->parameters.empty(); };
  if (arguments.empty() && type->isValue() &&
      !(type->symbol && llvm::any_of(program.membersOf(type->symbol).constructors, takesNothing)))
    return defaultOf(type);
  if (type->is(TypeKind::Nullable) && arguments.size() == 1)
    return conversion(conversions_.convert(arguments.front().value, type->element()), type);
  const MethodGroup constructors = constructorsOf(type);
  if (type->is(TypeKind::Tuple) && arguments.size() == type->arguments.size()) {
    Exprs elements;
    for (const Argument& argument : arguments) elements.push_back(argument.value);
    return conversions_.convert(tupleOf(elements), type);
  }
  // .NET's constructor may take a delegate type that the library lacks.
  const auto isFunction = [](const Argument& argument) { return lambdaOf(argument.value) || groupOf(argument.value); };
  if (constructors.methods.empty() && (!overloads_.bestDotnetOverloads(constructors, arguments, {}).empty() ||
                                       (program.dotnet.hasMember(type, "new") && llvm::any_of(arguments, isFunction))))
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
      initialize(stabilize(conversions_.requireType(expressions_.requireReadable(target)), effects), *nested, effects);
    } else {
      assignments_.requireAssignable(target, true);
      effects.push_back(assignment(target, conversions_.convert(expressions_.bindExpr(*setting->value), target->type)));
    }
  }
}

Expr* CreationBinder::bind(const ast::NewArray& syntax) {
  const Type* element = syntax.element ? resolve(*syntax.element) : nullptr;
  if (element == program.voidType) reject(here, "CS1547", "`void` cannot be used here");
  Exprs lengths;
  for (const ast::ExprPtr& length : syntax.lengths)
    lengths.push_back(indexing_.asIndex(expressions_.bindExpr(*length)));
  Expr* array = nullptr;
  if (syntax.initializer)
    array = initializedArray(*syntax.initializer->as<ast::Initializer>(), element, syntax.rank, lengths);
  else if (lengths.empty() || !element)
    reject(here, "CS1586", "a new array needs a length or its elements");
  else if (syntax.rank == 1)
    array = node(program.types.array(element), NewArray{lengths.front()});
  else
    array = call({program.findMembers(program.arrayType(element, syntax.rank, here), "Create")->methods.front(),
                  program.arrayType(element, syntax.rank, here)},
                 nullptr, lengths);
  if (!syntax.isOnStack) return array;
  array->as<NewArray>()->isSpan = true;
  return newLibraryObject(program.libraryType("Span", {array->type->element()}), {array});
}

void CreationBinder::flatten(const ast::Initializer& syntax, unsigned depth, std::vector<size_t>& lengths,
                             Exprs& values) {
  if (lengths[depth] == SIZE_MAX) lengths[depth] = syntax.elements.size();
  if (lengths[depth] != syntax.elements.size()) reject(here, "CS0847", "the rows of an array must be equally long");
  for (const ast::ExprPtr& item : syntax.elements) {
    if (depth + 1 == lengths.size())
      values.push_back(expressions_.bindExpr(*item));
    else if (const auto* row = item->as<ast::Initializer>())
      flatten(*row, depth + 1, lengths, values);
    else
      reject(item->where, "CS0846", "a row in braces is expected here");
  }
}

Expr* CreationBinder::initializedArray(const ast::Initializer& syntax, const Type* element, unsigned rank,
                                       const Exprs& lengths) {
  std::vector<size_t> found(rank, SIZE_MAX);
  Exprs values;
  flatten(syntax, 0, found, values);
  for (auto&& [written, count] : llvm::zip(lengths, found)) {
    const auto* constant = written->constant<int64_t>();
    if (constant && count == SIZE_MAX) count = *constant;
    if (!constant || std::cmp_not_equal(*constant, count))
      reject(written->where, "CS0847", "the length must be a constant equal to the number of elements");
  }
  if (!element) element = conversions_.commonType(values);
  if (!element && !values.empty()) element = conversions_.naturalType(values.front());
  if (!element) reject(here, "CS0826", "the array's elements have no common type");
  for (Expr*& value : values) value = conversions_.convert(value, element);
  Expr* items = node(program.types.array(element), NewArray{nullptr, std::move(values)});
  if (rank == 1) return items;
  const Type* type = program.arrayType(element, rank, here);
  Exprs arguments{items};
  for (const size_t count : found) arguments.push_back(integer(count == SIZE_MAX ? 0 : static_cast<int64_t>(count)));
  return call({program.findMembers(type, "Around")->methods.front(), type}, nullptr, std::move(arguments));
}

Expr* CreationBinder::paramsOf(const Type* type, const Exprs& values, bool isOnStack) {
  if (isSpan(type) && values.empty()) return defaultOf(type);
  Expr* array = arrayOf(type->element(), values);
  if (auto* made = array->as<NewArray>()) made->isSpan = isOnStack || isSpan(type);
  return isSpan(type) ? newLibraryObject(type, {array}) : array;
}

/// As for `params` and `[...]`, which share one empty array.
Expr* CreationBinder::arrayOf(const Type* element, const Exprs& values) {
  if (values.empty()) return callLibrary("Array", "Empty", {}, {element});
  return node(program.types.array(element), NewArray{nullptr, values});
}

} // namespace funarg::frontend::csharp
