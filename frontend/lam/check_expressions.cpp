// Checks names, members, operators and assignments.
#include "frontend/lam/checker.h"
#include "frontend/lam/limits.h"
#include "frontend/scanner.h"
#include "ir/visit.h"

namespace funarg::frontend::lam {

void BodyChecker::check(Expr& expr, Type* expected) {
  const NestingGuard guard(depth_, expr.where);
  if (++program_.inferenceDepth > maxInferenceDepth)
    fail(expr.where, "too many functions are waiting here, each for the type of the next: the limit is " +
                         counted(maxInferenceDepth, "level") + "; write out the signatures of some");
  expr.type = expected;
  if (expr.marks && expr.marks->identity) infer(*expr.marks->identity);
  if (expr.marks && expr.marks->ofClass) declarations_.find(*expr.marks->ofClass);
  std::visit([&](auto& node) { visit(expr, node); }, expr.node);
  --program_.inferenceDepth;
}

Type* BodyChecker::infer(Expr& expr) {
  check(expr, types_.variable());
  return resolve(expr.type);
}

Type* BodyChecker::resolveName(Name& name, SourceLoc where) {
  if (Local* local = findLocal(name.text)) {
    noteMention(*local, where);
    name.meaning = local;
    return local->type;
  }
  if (const Declarations::Value* value = declarations_.findValue(name.text))
    return ir::dispatch(
        *value,
        [&](GlobalDecl* global) {
          name.meaning = global;
          return program_.use(*global);
        },
        [&](FunctionDecl* function) { return program_.use(*function, name.meaning.emplace<FunctionUse>(), where); },
        [&](const Constructor* constructor) -> Type* {
          name.meaning = constructor;
          return nullptr;
        });
  const Builtin* builtin = findBuiltin(name.text, program_.isLowered);
  if (!builtin) fail(where, "unknown name " + quoted(name.text));
  name.meaning = builtin;
  return nullptr;
}

void BodyChecker::visit(Expr& expr, Name& name) {
  if (Type* type = resolveName(name, expr.where)) return conclude(expr, type);
  const auto* constructor = expr.names<Constructor>();
  if (constructor && constructor->fields.empty() && constructor->owner->kind == TypeDecl::Kind::Variant)
    return checkConstruction(expr, *constructor, {});
  fail(expr.where, quoted(name.text) + " is a " + (constructor ? "constructor" : "built-in") +
                       ", which is called and never used as a value; wrap it in a lambda");
}

/// The type of the object, which the member's name decides if nothing else has.
Type* BodyChecker::ownerOfMember(Type* object, Identifier name) {
  if (!object->is(Shape::Variable) || object->name) return object;
  const llvm::ArrayRef<const TypeDecl*> owners = declarations_.ownersOf(name.text);
  if (owners.empty()) fail(name.where, "no record has a field or method " + quoted(name.text));
  if (owners.size() > 1)
    fail(name.where, "both " + quoted(owners[0]->name.text) + " and " + quoted(owners[1]->name.text) + " have " +
                         quoted(name.text) + ", and the type here is not known yet; add a type annotation");
  types_.unify(object, declarations_.instantiate(*owners.front(), name.where), name.where);
  return resolve(object);
}

void BodyChecker::visit(Expr& expr, Member& member) {
  Type* object = ownerOfMember(infer(*member.object), member.name);
  if (uint32_t index = 0; object->is(Shape::Tuple) && !llvm::StringRef(member.name.text).getAsInteger(10, index) &&
                          index < object->parts.size()) {
    member.meaning = index;
    return conclude(expr, object->parts[index]);
  }
  const Declarations::Member* found = declarations_.findMember(object->declaration, member.name.text);
  if (!found) fail(expr.where, describe(object) + " has no field or method " + quoted(member.name.text));
  if (const auto* index = std::get_if<uint32_t>(found)) {
    member.meaning = *index;
    return conclude(expr,
                    declarations_.typeOf(object->declaration->constructors.front().fields[*index], object, expr.where));
  }
  Type* method = program_.use(*std::get<FunctionDecl*>(*found), member.meaning.emplace<FunctionUse>(), expr.where);
  types_.unify(method->parts.front(), object, member.object->where);
  conclude(expr, withoutFirstParameter(method, expr.where));
}

Type* BodyChecker::elementOf(Expr& sequence) {
  Type* type = infer(sequence);
  if (program_.isLowered && type->is(Shape::Str)) return types_.primitive(Shape::Byte);
  if (type->is(Shape::Text)) return types_.primitive(Shape::Char);
  if (type->is(Shape::Variable))
    types_.unify(types_.make(Shape::Array, {types_.variable()}, sequence.where), type, sequence.where);
  type = resolve(type);
  if (!type->is(Shape::Array))
    fail(sequence.where, "expected an array, found " + describe(type) +
                             (type->is(Shape::Str) ? "; strings have `char_at` and `str_len`" : ""));
  return type->parts.front();
}

void BodyChecker::visit(Expr& expr, Index& index) {
  Type* element = elementOf(*index.sequence);
  check(*index.index, types_.primitive(Shape::Int));
  conclude(expr, element);
}

void BodyChecker::visit(Expr& expr, Tuple& tuple) {
  if (tuple.elements.empty()) return conclude(expr, types_.unit());
  Type* expected = resolve(expr.type);
  const bool isExpected = expected->is(Shape::Tuple) && expected->parts.size() == tuple.elements.size();
  const std::vector<Type*> parts = isExpected ? expected->parts : types_.variables(tuple.elements.size());
  for (size_t index = 0; index < parts.size(); ++index) check(*tuple.elements[index], parts[index]);
  if (!isExpected) conclude(expr, types_.make(Shape::Tuple, parts, expr.where));
}

void BodyChecker::visit(Expr& expr, Array& array) {
  Type* expected = resolve(expr.type);
  Type* element = expected->is(Shape::Array) ? expected->parts.front() : types_.variable();
  for (Expr* each : array.elements) check(*each, element);
  conclude(expr, types_.make(Shape::Array, {element}, expr.where));
}

/// Narrows `type`, and settles it if only one type is left.
void BodyChecker::require(Type* type, Shapes allowed, std::string_view operation, SourceLoc where) {
  narrow(type, allowed, operation, where);
  for (const Shape shape : {Shape::Int, Shape::Bool, Shape::Str, Shape::Char, Shape::Text})
    if (resolve(type)->allowed == Shapes{shape}) types_.unify(types_.primitive(shape), type, where);
}

void BodyChecker::visit(Expr& expr, Unary& unary) {
  Type* operand = infer(*unary.operand);
  require(operand, shapesOf(unary.op, program_.isLowered), ir::spelling::nameOf(unary.op), expr.where);
  conclude(expr, operand);
}

void BodyChecker::visit(Expr& expr, Binary& binary) {
  Type* operand = infer(*binary.left);
  require(operand, shapesOf(binary.op->op, program_.isLowered), binary.op->symbol, expr.where);
  check(*binary.right, operand);
  conclude(expr, binary.op->precedence == ir::spelling::Precedence::Compare ? types_.primitive(Shape::Bool) : operand);
}

void BodyChecker::visit(Expr& expr, Logical& logical) {
  Type* boolean = types_.primitive(Shape::Bool);
  check(*logical.left, boolean);
  check(*logical.right, boolean);
  conclude(expr, boolean);
}

void BodyChecker::requireAssignable(const Expr& place) const {
  const auto* local = place.names<Local>();
  const auto* global = place.names<GlobalDecl>();
  if ((local && !local->isMutable) || (global && !global->isMutable))
    fail(place.where, "cannot assign to " + quoted(place.as<Name>()->text) + ", which is not declared with `var`");
  if (place.marks || !(local || global || place.isField() || place.as<Index>() || place.as<Dereference>()))
    fail(place.where, "only a `var`, a field or an array element can be assigned");
}

void BodyChecker::visit(Expr& expr, Assignment& assignment) {
  Type* place = infer(*assignment.place);
  requireAssignable(*assignment.place);
  if (const auto* op = assignment.op) require(place, shapesOf(op->op, program_.isLowered), op->symbol, expr.where);
  check(*assignment.value, place);
  if (resolve(expr.type)->is(Shape::Bool)) fail(expr.where, "expected `bool`, found an assignment; compare with `==`");
  conclude(expr, types_.unit());
}

} // namespace funarg::frontend::lam
