#include "strategies/conversion/equality.h"

#include "ir/builder.h"
#include "ir/predicates.h"
#include "ir/traverse.h"

namespace funarg::strategies {
namespace {

using namespace ir;

class Queries {
public:
  Queries(Module& module, const std::vector<Code>& codes) : module_(module) {
    for (const Code& code : codes) codes_[code.valueType].push_back(code);
  }

  /// The operation that is being replaced. What is made for it takes its origin.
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
    return projectionOf(type, "function_hash", int32Type, [&](const Code& code, Builder& builder, VarId closure) {
      // A target that is a text or a function has no identity to hash, and all such functions hash alike.
      if (!code.comparedField) return std::optional<Atom>();
      const TypeId held = module_.types.fieldType(code.closureType, *code.comparedField);
      if (!isInteger(held) && !hasIdentityHash(module_.types, held)) return std::optional<Atom>();
      const VarId target = builder.getField(closure, *code.comparedField);
      return std::optional<Atom>(
          builder.prim(int32Type, isInteger(held) ? PrimOp::Convert : PrimOp::IdentityHash, {target}));
    });
  }

  FuncId tagReaderOf(TypeId type) {
    return projectionOf(type, "function_tag", int32Type, [](const Code& code, Builder&, VarId) {
      return code.tag != 0 ? std::optional(Atom::ofInt(code.tag, int32Type)) : std::nullopt;
    });
  }

  FuncId receiverReaderOf(TypeId type) {
    return projectionOf(type, "function_receiver", objectType, [&](const Code& code, Builder& builder, VarId closure) {
      if (!code.comparedField) return std::optional<Atom>();
      const Field& field = module_.types.record(code.closureType).fields[*code.comparedField];
      if (field.role == FieldRole::Link || !canBeObject(module_.types, field.type)) return std::optional<Atom>();
      const VarId receiver = builder.getField(closure, *code.comparedField);
      return std::optional<Atom>(field.type == objectType ? receiver : builder.emit(objectType, Cast{receiver}));
    });
  }

private:
  /// Computes the answer for one code from its closure, or gives none if the answer is zero.
  using Projection = llvm::function_ref<std::optional<Atom>(const Code&, Builder&, VarId closure)>;

  static Block yielding(Atom value) { return {.exit = Yield{value}}; }

  FuncId projectionOf(TypeId type, const std::string& name, TypeId result, Projection project) {
    FuncId& id = projections_[{type, name}];
    if (id) return id;
    const VarId function = module_.newVariable(type, "function");
    Block body{.params = {function}, .exit = Yield{Atom::zero(result)}};
    Builder builder(module_, body, where_);
    for (const Code& code : codes_[type]) {
      Block isBound{.params = {module_.newVariable(code.closureType, "closure")}};
      Builder inner(module_, isBound, where_);
      const std::optional<Atom> answer = project(code, inner, isBound.params.front());
      if (!answer) continue;
      isBound.exit = Return{*answer};
      builder.perform(IfBound{function, code.function, std::move(isBound), yielding({})});
    }
    return id = module_.functions.add({name, result, std::move(body), where_});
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
  std::map<TypeId, FuncId> comparers_;
  std::map<std::pair<TypeId, std::string>, FuncId> projections_;
};

} // namespace

void replaceFunctionQueries(Module& module, const std::vector<Code>& codes) {
  Queries queries(module, codes);
  for (const FuncId id : module.functions.ids()) {
    walk(module.functions[id].body, [&](Stmt& stmt) {
      const auto* prim = stmt.as<Prim>();
      if (!prim || prim->args.empty()) return;
      queries.setRequest(stmt.where);
      const TypeId type = module.typeOf(prim->args.front());
      FuncId answerer;
      if (prim->op == PrimOp::SameFunction) answerer = queries.comparerOf(type);
      if (prim->op == PrimOp::FunctionHash) answerer = queries.hasherOf(type);
      if (prim->op == PrimOp::FunctionTag) answerer = queries.tagReaderOf(type);
      if (prim->op == PrimOp::FunctionReceiver) answerer = queries.receiverReaderOf(type);
      if (answerer) stmt.op = Call{answerer, prim->args};
    });
  }
}

} // namespace funarg::strategies
