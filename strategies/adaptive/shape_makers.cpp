#include "strategies/adaptive/shape_makers.h"

#include "ir/builder.h"
#include "ir/traverse.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Writes the function that stands for one `New`, and for the `Bind` of a closure.
class Maker {
public:
  Maker(Module& module, const ShapePlan& plan, const Table<ShapeId, NodeKind>& kinds, TypeId result)
      : module_(module), plan_(plan), kinds_(kinds), result_(result) {}

  FuncId write(const std::vector<ShapeId>& shapes, Origin where) && {
    const NodeKind general = plan_[shapes.front()].kind;
    const RecordType& record = module_.types.record(general.type);
    Function maker{"make_" + record.name, result_, {}, where};
    for (const Field& field : record.fields)
      fields_.emplace_back(maker.body.params.emplace_back(module_.newVariable(field.type, field.name)));
    Builder builder(module_, maker.body, where);
    choose(shapes, 0, builder);
    maker.body.exit = Yield{make(general, builder)};
    return module_.functions.add(std::move(maker));
  }

private:
  Atom make(NodeKind kind, Builder& builder) {
    const VarId node = builder.emit(kind.type, New{.fields = fields_, .ofClass = kind.ofClass});
    return kind.code ? builder.emit(result_, Bind{kind.code, node}) : node;
  }

  /// Returns a node if it has one of `shapes`, which agree in the fields before `field`. Otherwise it goes on.
  void choose(const std::vector<ShapeId>& shapes, uint32_t field, Builder& builder) {
    if (field == fields_.size()) {
      builder.block.exit = Return{make(kinds_[shapes.front()], builder)};
      return;
    }
    llvm::MapVector<uint32_t, std::vector<ShapeId>> byChild;
    std::vector<ShapeId> indifferent;
    for (const ShapeId shape : shapes) {
      const auto child = plan_[shape].children.find(field);
      (child == plan_[shape].children.end() ? indifferent : byChild[child->second.index]).push_back(shape);
    }
    if (!byChild.empty()) {
      If present{builder.prim(boolType, PrimOp::IsNull, {fields_[field]})};
      Builder tests(module_, present.otherwise, builder.where);
      for (const auto& [child, alike] : byChild) tests.perform(test(kinds_[ShapeId{child}], alike, field, tests));
      builder.perform(std::move(present));
    }
    if (!indifferent.empty()) choose(indifferent, field + 1, builder);
  }

  Op test(NodeKind child, const std::vector<ShapeId>& shapes, uint32_t field, Builder& builder) {
    const Atom value = fields_[field];
    Block then;
    if (child.code) then.params = {module_.newVariable(child.type, "closure")};
    if (child.code && kinds_[shapes.front()].code) fields_[field] = then.params.front();
    Builder inner(module_, then, builder.where);
    choose(shapes, field + 1, inner);
    fields_[field] = value;
    if (child.code) return IfBound{value, child.code, std::move(then)};
    return If{builder.emit(boolType, IsInstance{value, {child.ofClass}}), std::move(then)};
  }

  Module& module_;
  const ShapePlan& plan_;
  const Table<ShapeId, NodeKind>& kinds_;
  TypeId result_;
  std::vector<Atom> fields_; ///< A closure that has passed a test is given as its record, if a closure will hold it.
};

} // namespace

ShapesBySite groupBySite(const ShapePlan& plan) {
  ShapesBySite sites;
  for (const ShapeId id : plan.ids())
    if (plan[id].site) sites[plan[id].site].push_back(id);
  for (auto& [site, shapes] : sites)
    llvm::stable_sort(shapes,
                      [&](ShapeId left, ShapeId right) { return plan[left].savedCalls > plan[right].savedCalls; });
  return sites;
}

void chooseShapesWhereMade(Module& module, const ShapePlan& plan, const ShapesBySite& sites,
                           const ShapeCopies& copies) {
  std::unordered_map<VarId, FuncId> makers;
  const auto siteOf = [&](const Stmt& stmt) {
    const auto original = copies.originals.find(stmt.result);
    return original == copies.originals.end() ? stmt.result : original->second;
  };
  const auto callMaker = [&](const Stmt& allocation, TypeId result) {
    FuncId& maker = makers[siteOf(allocation)];
    if (!maker) maker = Maker(module, plan, copies.kinds, result).write(sites.at(siteOf(allocation)), allocation.where);
    return Call{maker, allocation.as<New>()->fields};
  };
  for (const FuncId id : module.functions.ids()) {
    Stmt closure; // Until the `Bind` that follows it.
    rewrite(module, module.functions[id].body, [&](Stmt& stmt, Builder&) {
      if (closure.result)
        stmt.op = callMaker(std::exchange(closure, {}), module.typeOf(stmt.result));
      else if (sites.contains(siteOf(stmt)) && stmt.as<New>()->ofClass)
        stmt.op = callMaker(stmt, module.typeOf(stmt.result));
      else if (sites.contains(siteOf(stmt)))
        closure = stmt;
      return static_cast<bool>(closure.result);
    });
  }
}

} // namespace funarg::strategies
