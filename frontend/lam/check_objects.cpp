// Checks addresses and classes, which only lowered programs have. The IR's verifier says where each may occur.
#include "frontend/lam/checker.h"
#include "frontend/scanner.h"

namespace funarg::frontend::lam {

void BodyChecker::requireAddressable(const Expr& place) const {
  const auto* local = place.names<Local>();
  const auto* global = place.names<GlobalDecl>();
  const bool isVariable = (local && local->isMutable) || (global && global->isMutable);
  if (place.marks || !(isVariable || place.isField() || place.as<Index>() || place.as<Dereference>()))
    fail(place.where, "only a `var`, a field or an array element has an address");
  if (const auto* member = place.as<Member>(); member && isValueAggregate(member->object->type))
    requireAddressable(*member->object);
}

void BodyChecker::visit(Expr& expr, AddressOf& address) {
  Type* target = infer(*address.place);
  requireAddressable(*address.place);
  conclude(expr, types_.make(Shape::Address, {target}, expr.where));
}

void BodyChecker::visit(Expr& expr, Dereference& dereference) {
  Type* target = types_.variable();
  types_.unify(types_.make(Shape::Address, {target}, expr.where), infer(*dereference.address), expr.where);
  conclude(expr, target);
}

void BodyChecker::visit(Expr& expr, ClassTest& test) {
  infer(*test.object);
  for (ClassName& name : test.classes) declarations_.find(name);
  conclude(expr, types_.primitive(Shape::Bool));
}

void BodyChecker::visit(Expr& expr, Invoke& invoke) {
  declarations_.find(invoke.selector);
  const Type* signature = invoke.selector.declaration->type;
  if (invoke.args.size() != 1 + signature->params().size())
    fail(expr.where, quoted(invoke.selector.name.text) + " takes an object and " +
                         counted(signature->params().size(), "argument") + ", not " +
                         std::to_string(invoke.args.size() - 1));
  runsCode_ |= openLambdas_.empty();
  infer(*invoke.args.front());
  checkArguments(expr, llvm::ArrayRef(invoke.args).drop_front(), signature->params(), signature->result());
}

void BodyChecker::checkMethods(ClassDecl& declaration) {
  std::unordered_map<const SelectorDecl*, SourceLoc> seen;
  for (auto& [selector, code] : declaration.methods) {
    declarations_.find(selector);
    if (const auto [entry, isNew] = seen.try_emplace(selector.declaration, selector.name.where); !isNew)
      rejectDuplicate(selector.name, entry->second);
    types_.unify(selector.declaration->type, withoutFirstParameter(checkCodeName(code), code.name.where),
                 code.name.where);
  }
}

} // namespace funarg::frontend::lam
