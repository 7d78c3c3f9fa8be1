#include "strategies/conversion/equality.h"

#include "ir/builder.h"
#include "ir/predicates.h"
#include "ir/traverse.h"

namespace funarg::strategies {
namespace {

using namespace ir;

class Comparers {
public:
  Comparers(Module& module, const std::vector<Code>& codes) : module_(module) {
    for (const Code& code : codes) codes_[code.valueType].push_back(code);
  }

  /// The comparison that is being replaced. What is made for it takes its origin.
  void setRequest(Origin where) { where_ = madeUpFor(where); }

  FuncId comparerOf(TypeId type) {
    if (const auto known = comparers_.find(type); known != comparers_.end()) return known->second;
    const FuncId id = comparers_[type] = module_.functions.add({"same_function", boolType, {}, where_});
    const VarId left = module_.newVariable(type, "left"), right = module_.newVariable(type, "right");
    Block body{.params = {left, right}, .exit = Yield{Atom::ofBool(false)}};
    Builder builder(module_, body, where_);
    for (const Code& code : codes_[type]) returnIfBound(builder, code, left, right);
    module_.functions[id].body = std::move(body);
    return id;
  }

  FuncId hasherOf(TypeId type) {
    FuncId& id = hashers_[type];
    if (id) return id;
    const VarId function = module_.newVariable(type, "function");
    Block body{.params = {function}, .exit = Yield{Atom::zero(int32Type)}};
    Builder builder(module_, body, where_);
    for (const Code& code : codes_[type])
      if (code.comparedField) returnHashIfBound(builder, code, function);
    return id = module_.functions.add({"function_hash", int32Type, std::move(body), where_});
  }

private:
  static Block yielding(Atom value) { return {.exit = Yield{value}}; }

  /// A target that is a text or a function has no identity to hash, and all such functions hash alike.
  void returnHashIfBound(Builder& builder, const Code& code, VarId function) {
    const TypeId type = module_.types.fieldType(code.closureType, *code.comparedField);
    if (!isInteger(type) && !hasIdentityHash(module_.types, type)) return;
    Block isBound{.params = {module_.newVariable(code.closureType, "closure")}};
    Builder inner(module_, isBound, where_);
    const VarId target = inner.getField(isBound.params.front(), *code.comparedField);
    isBound.exit = Return{inner.prim(int32Type, isInteger(type) ? PrimOp::Convert : PrimOp::IdentityHash, {target})};
    builder.perform(IfBound{function, code.function, std::move(isBound), yielding({})});
  }

  void returnIfBound(Builder& builder, const Code& code, VarId left, VarId right) {
    const VarId first = module_.newVariable(code.closureType, "first");
    const VarId second = module_.newVariable(code.closureType, "second");
    const auto compareFields = [&](Builder& inner) -> Atom {
      if (!code.comparedField) return Atom::ofBool(true);
      const VarId firstField = inner.getField(first, *code.comparedField);
      return compare(inner, firstField, inner.getField(second, *code.comparedField));
    };
    Block leftIsBound{.params = {first}};
    Builder inner(module_, leftIsBound, where_);
    IfBound test{right, code.function, inner.makeBlock(compareFields, {second}), yielding(Atom::ofBool(false))};
    leftIsBound.exit = Return{inner.emit(boolType, std::move(test))};
    builder.perform(IfBound{left, code.function, std::move(leftIsBound), yielding({})});
  }

  /// A receiver may itself be a function: one made by `Bind`, or for an extension method a null one. Identity alone
  /// will not do for the rest, since it depends on what the strategy caches.
  Atom compare(Builder& builder, VarId left, VarId right) {
    const TypeId type = module_.typeOf(left);
    const VarId areIdentical = builder.prim(boolType, PrimOp::Eq, {left, right});
    if (!module_.types.as<FunctionType>(type)) return areIdentical;
    VarId isDecided = areIdentical;
    for (const VarId each : {left, right})
      isDecided = builder.prim(boolType, PrimOp::Or, {isDecided, builder.prim(boolType, PrimOp::IsNull, {each})});
    Block undecided = builder.makeBlock([&](Builder& inner) { return inner.call(comparerOf(type), {left, right}); });
    return builder.emit(boolType, If{isDecided, yielding(areIdentical), std::move(undecided)});
  }

  Module& module_;
  Origin where_;
  std::map<TypeId, std::vector<Code>> codes_;
  std::map<TypeId, FuncId> comparers_, hashers_;
};

} // namespace

void replaceFunctionComparisons(Module& module, const std::vector<Code>& codes) {
  Comparers comparers(module, codes);
  for (const FuncId id : module.functions.ids()) {
    walk(module.functions[id].body, [&](Stmt& stmt) {
      comparers.setRequest(stmt.where);
      if (const auto* prim = stmt.as<Prim>(); prim && prim->op == PrimOp::SameFunction)
        stmt.op = Call{comparers.comparerOf(module.typeOf(prim->args[0])), prim->args};
      else if (prim && prim->op == PrimOp::FunctionHash)
        stmt.op = Call{comparers.hasherOf(module.typeOf(prim->args[0])), prim->args};
    });
  }
}

} // namespace funarg::strategies
