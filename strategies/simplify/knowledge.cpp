#include "strategies/simplify/knowledge.h"

#include "ir/failures.h"
#include "ir/layout.h"
#include "ir/traverse.h"
#include "strategies/analysis/effects.h"
#include "strategies/analysis/hierarchy.h"
#include "strategies/analysis/known_value.h"

#include <algorithm>

namespace funarg::strategies {

using namespace ir;

void Knowledge::learn(const Stmt& stmt) {
  learnContents(stmt);
  const ClassId* made = classOf(stmt.op);
  const auto* prim = stmt.as<Prim>();
  if (stmt.as<New>() || stmt.as<Construct>() || stmt.as<Bind>() || stmt.as<Cast>() || stmt.as<FieldAddress>())
    definitions_[stmt.result] = {stmt.op, usesNewObject(stmt.op) || allocatedKind(module_, stmt)};
  else if (stmt.as<VariableAddress>())
    definitions_[stmt.result] = {.op = stmt.op, .holdsNewObject = true};
  else if (stmt.as<GlobalAddress>() || (made && *made) || (prim && prim->op == PrimOp::Not))
    definitions_[stmt.result] = {stmt.op};
}

Contents::Place Knowledge::placeOf(const Atom& object, uint32_t field) const {
  return {object.var(), declarerOf(module_.types, module_.typeOf(object), field), field};
}

void Knowledge::learnContents(const Stmt& stmt) {
  if (runsOtherCode(stmt) || stmt.as<Store>()) contents.forgetFields();
  if (const auto* declaration = stmt.as<Copy>(); declaration && !exposed_.contains(stmt.result))
    contents.set({stmt.result}, declaration->value);
  if (const auto* assignment = stmt.as<Assign>(); assignment && !exposed_.contains(assignment->var))
    contents.set({assignment->var}, assignment->value);
  if (const auto* read = stmt.as<Read>(); read && !exposed_.contains(read->var)) contents.set({read->var}, stmt.result);
  if (const auto* made = stmt.as<New>(); made && allocatedKind(module_, stmt))
    for (uint32_t field = 0; field < made->fields.size(); ++field)
      if (records_.isAssigned(module_.typeOf(stmt.result), field))
        contents.set(placeOf(stmt.result, field), made->fields[field]);
  if (const auto* store = stmt.as<SetField>()) {
    const Contents::Place place = placeOf(store->object, store->field);
    madeBy<New>(store->object) ? contents.set(place, store->value) : contents.forgetField(place.declarer, place.field);
  }
}

void Knowledge::forgetFieldsStoredBy(const Block& block) {
  for (const Stmt& stmt : block.stmts) {
    // What fails within a `Try` may come back.
    if (runsOtherCode(stmt) || stmt.as<Store>() || stmt.as<Try>()) return contents.forgetFields();
    if (const auto* store = stmt.as<SetField>())
      contents.forgetField(placeOf(store->object, store->field).declarer, store->field);
    forEachBlock(stmt.op, [&](const Block& inner) {
      if (!onlyFails(stmt, inner)) forgetFieldsStoredBy(inner);
    });
  }
}

bool Knowledge::usesNewObject(const Op& op) const {
  bool uses = false;
  forEachOperand(op, [&](const Atom& operand) {
    const auto known = definitions_.find(operand.var());
    uses |= known != definitions_.end() && known->second.holdsNewObject;
  });
  return uses;
}

Atom Knowledge::uncast(const Atom& object) const {
  const auto* cast = madeBy<Cast>(object);
  return cast ? cast->object : object;
}

ClassId Knowledge::classOfObject(const Atom& object) const {
  const Atom source = uncast(object);
  if (const Constant* constant = source.constant())
    return constant->type == textType && constant->bits != 0 ? module_.textClass : ClassId{};
  const auto known = definitions_.find(source.var());
  const ClassId* made = known == definitions_.end() ? nullptr : classOf(known->second.op);
  return made ? *made : ClassId{};
}

std::optional<Construct> Knowledge::caseOf(const Atom& subject) const {
  if (const auto* made = madeBy<Construct>(subject)) return *made;
  const VariantType& variant = module_.types.variant(module_.typeOf(subject));
  const bool hasZeroCase =
      variant.form != VariantForm::Boxed && !variant.cases.empty() && variant.cases[0].payload.empty();
  return subject.constant() && hasZeroCase ? std::optional(Construct{0}) : std::nullopt;
}

std::optional<bool> Knowledge::isNull(const Atom& atom) const {
  const Atom source = uncast(atom);
  if (const Constant* constant = source.constant()) return constant->bits == 0;
  if (madeBy<New>(source) || madeBy<Bind>(source) || classOfObject(source)) return false;
  return std::nullopt;
}

std::optional<Atom> Knowledge::valueOf(const Stmt& stmt) const {
  if (const auto* op = stmt.as<Copy>(); op && !module_.variables[stmt.result].isMutable) return op->value;
  if (const auto* op = stmt.as<Read>()) return contents.valueAt({op->var});
  if (const auto* op = stmt.as<Assign>(); op && contents.valueAt({op->var}) == op->value) return Atom();
  if (const auto* op = stmt.as<GetField>()) return valueOf(*op);
  if (const auto* op = stmt.as<Prim>()) return valueOf(*op, module_.typeOf(stmt.result));
  if (const auto* op = stmt.as<Cast>()) return valueOf(*op, module_.typeOf(stmt.result));
  if (const auto* op = stmt.as<IsInstance>()) return valueOf(*op);
  return std::nullopt;
}

std::optional<Atom> Knowledge::valueOf(const GetField& load) const {
  if (const Constant* zero = load.object.constant(); zero && !module_.types.isReference(zero->type))
    return Atom::zero(module_.types.fieldType(zero->type, load.field));
  const auto* made = madeBy<New>(load.object);
  if (!made) return std::nullopt;
  if (!records_.isAssigned(module_.typeOf(load.object), load.field)) return made->fields[load.field];
  return contents.valueAt(placeOf(load.object, load.field));
}

std::optional<Atom> Knowledge::valueOf(const Prim& prim, TypeId result) const {
  if (prim.op == PrimOp::IsNull && isNull(prim.args[0])) return Atom::ofBool(*isNull(prim.args[0]));
  if (prim.op == PrimOp::CheckNotNull && isNull(prim.args[0]) == false) return Atom();
  if (const auto* inner = prim.op == PrimOp::Not ? madeBy<Prim>(prim.args[0]) : nullptr) return inner->args[0];
  return foldIntegers(prim, result);
}

std::optional<Atom> Knowledge::valueOf(const Cast& cast, TypeId result) const {
  if (isNull(cast.object) == true) return Atom::zero(result);
  const Atom source = uncast(cast.object);
  return module_.typeOf(source) == result ? std::optional(source) : std::nullopt;
}

std::optional<Atom> Knowledge::valueOf(const IsInstance& test) const {
  if (isNull(test.object) == true) return Atom::ofBool(false);
  const ClassId known = classOfObject(test.object);
  return known ? std::optional(Atom::ofBool(std::ranges::binary_search(test.classes, known))) : std::nullopt;
}

} // namespace funarg::strategies
