#include "frontend/csharp/binding/expressions.h"

#include "frontend/csharp/binding/assignments.h"
#include "frontend/csharp/binding/calls.h"
#include "frontend/csharp/binding/collections.h"
#include "frontend/csharp/binding/conversions.h"
#include "frontend/csharp/binding/creation.h"
#include "frontend/csharp/binding/indexing.h"
#include "frontend/csharp/binding/lambdas.h"
#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/binding/operators.h"
#include "frontend/csharp/binding/patterns.h"
#include "frontend/csharp/binding/recovery.h"
#include "frontend/csharp/binding/strings.h"
#include "frontend/csharp/binding/suspensions.h"
#include "frontend/csharp/binding/variables.h"
#include "frontend/csharp/model/convertible.h"
#include "ir/layout.h"
#include "ir/visit.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

/// The name that a tuple's element takes from its expression.
std::string impliedName(const ast::Expr& syntax) {
  if (const auto* name = syntax.as<ast::Identifier>()) return name->name;
  if (const auto* access = syntax.as<ast::MemberAccess>()) return access->name.text;
  return {};
}

bool acceptsAnyValue(const Type* type) { return !type->is(TypeKind::Void); }

} // namespace

Expr* ExpressionBinder::bindTarget(const ast::Expr& syntax) {
  const At at(here, syntax.where);
  return recovery_.guard(syntax, [&] { return bindByKind(syntax); });
}

Expr* ExpressionBinder::bindByKind(const ast::Expr& syntax) {
  return ir::dispatch(
      syntax.node, [&](const ast::Interpolation& node) { return strings_.bind(node); },
      [&](const ast::ElementAccess& node) { return indexing_.bind(node); },
      [&](const ir::OneOf<ast::Unary, ast::Binary> auto& node) { return operators_.bind(node); },
      [&](const ir::OneOf<ast::Assignment, ast::Increment> auto& node) { return assignments_.bind(node); },
      [&](const ast::Invocation& node) { return calls_.bind(node); },
      [&](const ast::Lambda& node) { return lambdas_.bind(node); },
      [&](const ir::OneOf<ast::NewObject, ast::NewArray, ast::With, ast::AnonymousObject> auto& node) {
        return creation_.bind(node);
      },
      [&](const ast::Collection& node) { return collections_.bind(node); },
      [&](const ir::OneOf<ast::Is, ast::SwitchExpr> auto& node) { return patterns_.bind(node); },

      [](const ast::Refused&) -> Expr* { failSilently(); },
      [&](const ast::Await& node) { return suspensions_.bind(node); }, [&](const auto& node) { return bind(node); });
}

Expr* ExpressionBinder::bindExpr(const ast::Expr& syntax) {
  Expr* value = bindTarget(syntax);
  return recovery_.attempt(value, nullptr, [&] { return requireReadable(value); });
}

Expr* ExpressionBinder::bindAs(const ast::Expr& syntax, const Type* type) {
  const At at(here, syntax.where);
  const auto* list = syntax.as<ast::Initializer>();
  if (list && isArray(type))
    return recovery_.guard(syntax,
                           [&] { return creation_.initializedArray(*list, type->element(), type->symbol->rank); });
  Expr* value = bindExpr(syntax);
  return recovery_.attempt(value, type, [&] { return conversions_.convert(value, type); });
}

Expr* ExpressionBinder::bindCondition(const ast::Expr& syntax) {
  const At at(here, syntax.where);
  Expr* value = bindExpr(syntax);
  return recovery_.attempt(value, program.boolType, [&] { return conversions_.condition(value); });
}

Expr* ExpressionBinder::requireReadable(Expr* expr) {
  const At at(here, expr->where);
  if (const auto* access = expr->as<PropertyAccess>()) {
    const Property& property = *access->property;
    if (property.isEvent) reject(here, "CS0079", "the event " + quote(property.name) + " allows only += and -=");
    if (!property.getter) reject(here, "CS0154", "the property " + quote(property.name) + " has no getter");
    names_.requireAccessible(*property.getter);
  }
  const auto* access = expr->as<FieldAccess>();
  if (access && access->field->isEvent && !isAccessible({"", here, access->field->owner, Access::Private}))
    reject(here, "CS0070", "outside its class, the event " + quote(access->field->name) + " allows only += and -=");
  return expr;
}

Expr* ExpressionBinder::valueOf(const Meaning& meaning) {
  if (meaning.value) return meaning.value;
  if (meaning.container.type) reject(here, "CS0119", quote(meaning.container.type) + " is a type, not a value");
  reject(here, "CS0118", quote(meaning.container.namespaceName) + " is a namespace, not a value");
}

Expr* ExpressionBinder::bind(const ast::NullLiteral&) {
  return pending({.description = "null",
                  .accepts = [](const Type* type) { return type->admitsNull(); },
                  .convert =
                      [this](const Type* type) {
                        if (type->admitsNull()) return defaultOf(type);
                        reject(here, type->parameter ? "CS0403" : "CS0037", quote(type) + " cannot hold null");
                      },
                  .isNull = true});
}

Expr* ExpressionBinder::bind(const ast::IntegerLiteral& syntax) {
  const auto holdsIt = [&](const Type* type) {
    return syntax.value <= rangeOf(type).highest && (!syntax.hasLongSuffix || type->kind >= TypeKind::Long) &&
           (!syntax.hasUnsignedSuffix || rangeOf(type).lowest == 0);
  };
  const std::array types{program.intType, program.uintType, program.longType, program.ulongType};
  return literal(*llvm::find_if(types, holdsIt), static_cast<int64_t>(syntax.value));
}

Expr* ExpressionBinder::bind(const ast::DecimalLiteral& syntax) {
  const auto part = [&](uint64_t bits) { return integer(static_cast<int32_t>(bits)); };
  return newLibraryObject(program.decimalType,
                          {part(syntax.low), part(syntax.low >> 32), part(syntax.high), boolean(false),
                           literal(program.libraryType("Byte"), int64_t{syntax.scale})});
}

Expr* ExpressionBinder::bind(const ast::Base&) {
  reject(here, "CS0175", "`base` must be followed by a member or an index");
}

Expr* ExpressionBinder::bind(const ast::SizeOf& syntax) {
  const Type* type = resolve(*syntax.type);
  if (type->is(TypeKind::Unknown)) return unknown({}, program.intType);
  if (type->is(TypeKind::Enum)) type = program.underlyingType(type);
  if (type == program.decimalType) return integer(16);
  if (!type->isNumeric() && type != program.boolType)
    unsupported(here, "`sizeof` of " + quote(type) + " needs unsafe code, which is");
  const ir::TypeTable table;
  return integer(ir::bytesOf(ir::Layouts(table, ir::Layout::Clr).value(primitiveOf(type)).slots.front()));
}

Expr* ExpressionBinder::bind(const ast::Checked& syntax) {
  const llvm::SaveAndRestore mode(context_.isChecked, syntax.isChecked);
  return bindTarget(*syntax.operand);
}

/// What is readonly may be referred to here, and whatever takes the reference is trusted to leave it so.
Expr* ExpressionBinder::bind(const ast::Ref& syntax) {
  Expr* place = bindExpr(*syntax.operand);
  const Variable* holder = variableHolding(*place);
  const bool isFixed = isReadonly(*place) ||
                       (holder && (holder->kind == VariableKind::Iteration || holder->kind == VariableKind::Resource));
  assignments_.requireReferable(place, isFixed ? RefKind::In : RefKind::Ref);
  return addressOf(place);
}

Expr* ExpressionBinder::bind(const ast::ConditionalAccess& syntax) {
  Exprs effects;
  Expr* target = bindTyped(*syntax.target);
  target = target->type->parameter ? holdReceiver(target, effects) : hold(target, effects);
  if (target->type->isValue() && !target->type->admitsNull())
    reject(here, "CS0023", "`?` cannot be applied to " + quote(target->type) + ", which is never null");
  const llvm::SaveAndRestore receiver(context_.conditionalReceiver,
                                      conversion(target, target->type->withoutNullable()));
  Expr* access = bindExpr(*syntax.access);
  if (!access->type) reject(here, "CS8978", describe(access) + " cannot follow `?`");
  const Type* type = access->type == program.voidType ? access->type : program.nullable(access->type);
  return sequence(effects, conditional(hasValue(target), conversion(access, type), defaultOf(type)));
}

Expr* ExpressionBinder::bind(const ast::Conditional& syntax) {
  Expr* condition = bindCondition(*syntax.condition);
  Expr* then = bindExpr(*syntax.then);
  if (syntax.then->as<ast::Ref>())
    return dereferenced(conditional(condition, then, bindAs(*syntax.otherwise, then->type)), RefKind::Ref);
  return joinBranches({then, bindExpr(*syntax.otherwise)},
                      [this, condition](const Exprs& values) { return conditional(condition, values[0], values[1]); });
}

Expr* ExpressionBinder::joinBranches(const Exprs& branches, const std::function<Expr*(const Exprs&)>& build) {
  const auto joinAs = [this, build](Exprs values, const Type* type) {
    for (Expr*& value : values) value = conversions_.convert(value, type);
    return build(values);
  };
  const auto typingOf = [&](const Exprs& values) {
    return TargetTyping{"an expression whose branches have no common type",
                        [this, values](const Type* type) {
                          return llvm::all_of(values, [&](Expr* value) { return conversions_.converts(value, type); });
                        },
                        [joinAs, values](const Type* type) { return joinAs(values, type); }, context_};
  };
  const Type* natural = llvm::any_of(branches, isUnknown) ? program.unknownType() : conversions_.commonType(branches);
  if (!natural || natural == program.voidType) return pending(typingOf(branches));

  // A lambda is converted only once, so here it takes the natural type whatever the context.
  Exprs values = branches;
  for (Expr*& value : values)
    if (!value->type && !isNullLiteral(value) && !value->as<NewTuple>() && natural->isReference())
      value = conversions_.convert(value, natural);
  Expr* joined = joinAs(values, natural);
  const auto isTyped = [](const Expr* value) { return value->type || isNullLiteral(value); };
  if (joined->as<Literal>() || (natural->isReference() && !llvm::all_of(branches, isTyped))) return joined;
  TargetTyping typing = typingOf(values);
  // The branches take the context's type one by one only where their common type does not convert to it.
  typing.accepts = [this, natural, accepts = typing.accepts](const Type* type) {
    return !conversions_.converts(natural, type) && accepts(type);
  };
  joined->targetTyping = program.make(std::move(typing));
  return joined;
}

Expr* ExpressionBinder::bind(const ast::Tuple& syntax) {
  Exprs elements;
  std::vector<std::string> names;
  for (const ast::Argument& element : syntax.elements) {
    elements.push_back(bindExpr(*element.value));
    if (elements.back()->type == program.voidType) reject(element.value->where, "CS8210", "a tuple cannot hold `void`");
    names.push_back(element.name.text.empty() ? impliedName(*element.value) : element.name.text);
  }
  return tupleOf(std::move(elements), std::move(names));
}

Expr* ExpressionBinder::bind(const ast::Declaration&) { reject(here, "CS8185", "a variable cannot be declared here"); }

Expr* ExpressionBinder::bind(const ast::Default& syntax) {
  if (syntax.type) return defaultOf(resolve(*syntax.type));
  return pending({"`default`", acceptsAnyValue, [this](const Type* type) { return defaultOf(type); }});
}

Expr* ExpressionBinder::bind(const ast::TypeOf& syntax) {
  return callLibrary("Type", "Of", {}, {program.resolveContainer(*syntax.type, site())});
}

Expr* ExpressionBinder::bind(const ast::Throw& syntax) {
  if (!syntax.exception && !context_.caught) reject(here, "CS0156", "`throw;` is not in a `catch`");
  Expr* exception = syntax.exception ? bindExpr(*syntax.exception) : local(context_.caught);
  if (!conversions_.converts(exception, program.libraryType("Exception"))) {
    reportUnless(exception->type, here, "CS0155",
                 "only an exception can be thrown, and " + describe(exception) + " is none");
    exception = unknown({recovery_.settle(exception)});
  }
  return pending({"a `throw`", [](const Type*) { return true; },
                  [this, exception](const Type* type) { return throwing(exception, type); }});
}

Expr* ExpressionBinder::throwing(Expr* exception, const Type* type) {
  return node(type, Throw{callLibrary("Unwinding", "Throw",
                                      {conversions_.convert(exception, program.libraryType("Exception"))})});
}

Expr* ExpressionBinder::bind(const ast::Range& syntax) {
  const Type* index = program.libraryType("Index");
  const auto bindEnd = [&](const ast::ExprPtr& end, bool isLast) {
    return end ? bindAs(*end, index) : newLibraryObject(index, {integer(0), boolean(isLast)});
  };
  return newLibraryObject(program.libraryType("Range"), {bindEnd(syntax.low, false), bindEnd(syntax.high, true)});
}

Expr* ExpressionBinder::bind(const ast::Initializer&) {
  reject(here, "CS0622", "a list in braces can only initialise a variable whose type is written as an array");
}

Expr* ExpressionBinder::bind(const ast::Cast& syntax) {
  const Type* type = resolve(*syntax.type);
  Expr* value = conversions_.cast(bindExpr(*syntax.operand), type);
  // A cast is neither a variable nor open to another type.
  return value->as<Literal>() ? value : sequence({}, value);
}

Expr* ExpressionBinder::bind(const ast::As& syntax) {
  Expr* operand = bindExpr(*syntax.operand);
  const Type* type = resolve(*syntax.type);
  if (!type->admitsNull()) reject(here, "CS0077", "`as` needs a type that can hold null, unlike " + quote(type));
  if (!operand->type) return conversions_.convert(operand, type);
  Exprs effects;
  operand = hold(conversions_.requireType(operand), effects);
  Expr* test = hasValue(operand, type->withoutNullable());
  return sequence(effects, conditional(test, node(type, Conversion{operand}), defaultOf(type)));
}

Expr* ExpressionBinder::bindTyped(const ast::Expr& syntax) {
  Expr* value = bindExpr(syntax);
  return recovery_.attempt(value, nullptr, [&] { return conversions_.requireType(value); });
}

Expr* ExpressionBinder::bind(const ast::BoolLiteral& syntax) { return boolean(syntax.value); }

Expr* ExpressionBinder::bind(const ast::RealLiteral& syntax) {
  return literal(syntax.isFloat ? program.floatType : program.doubleType, syntax.value);
}

Expr* ExpressionBinder::bind(const ast::CharLiteral& syntax) {
  return literal(program.charType, int64_t{syntax.value});
}

Expr* ExpressionBinder::bind(const ast::StringLiteral& syntax) { return string(syntax.utf8); }

Expr* ExpressionBinder::bind(const ast::Identifier& syntax) { return valueOf(names_.bindName(syntax)); }

Expr* ExpressionBinder::bind(const ast::MemberAccess& syntax) { return valueOf(names_.bindMemberAccess(syntax)); }

Expr* ExpressionBinder::bind(const ast::This&) { return locals_.useThis(""); }

Expr* ExpressionBinder::bind(const ast::ConditionalReceiver&) { return context_.conditionalReceiver; }

} // namespace funarg::frontend::csharp
