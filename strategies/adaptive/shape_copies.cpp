#include "strategies/adaptive/shape_copies.h"

#include "ir/builder.h"
#include "ir/editing.h"
#include "ir/predicates.h"
#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "strategies/dispatch/guarded_calls.h"
#include "strategies/dispatch/method_calls.h"

#include <llvm/ADT/STLExtras.h>

#include <deque>

namespace funarg::strategies {
namespace {

using namespace ir;

std::vector<VarId> findAllocations(const Block& body) {
  std::vector<VarId> made;
  walk(body, [&](const Stmt& stmt) {
    if (stmt.as<New>()) made.push_back(stmt.result);
  });
  return made;
}

class ShapeCopier {
public:
  ShapeCopier(Module& module, const ShapePlan& plan, size_t budget) : module_(module), plan_(plan), spare_(budget) {}

  ShapeCopies run() && {
    for (const ShapeId id : plan_.ids()) {
      const Shape& shape = plan_[id];
      kinds_.add(!shape.site ? shape.kind : shape.kind.code ? copyClosure(id) : copyClass(id));
    }
    for (; !pending_.empty(); pending_.pop_front()) specialize(pending_.front().first, pending_.front().second);
    acceptCopiesInTests();
    return {std::move(kinds_), std::move(originals_)};
  }

private:
  // ---- Kinds ----

  NodeKind copyClosure(ShapeId id) {
    const Shape& shape = plan_[id];
    RecordType record = module_.types.record(shape.kind.type);
    for (const auto& [field, child] : shape.children)
      if (kinds_[child].code) record.fields[field].type = kinds_[child].type;
    const TypeId type = module_.types.add(std::move(record));
    const FuncId code = copy(shape.kind.code, id);
    module_.variables[module_.functions[code].body.params.front()].type = type;
    return {type, code};
  }

  NodeKind copyClass(ShapeId id) {
    const Shape& shape = plan_[id];
    Class copied = module_.classes[shape.kind.ofClass];
    for (auto& [selector, method] : copied.methods)
      if (shape.entries.contains(method)) method = copy(method, id);
    return {.type = shape.kind.type, .ofClass = module_.classes.add(std::move(copied))};
  }

  void acceptCopiesInTests() {
    std::unordered_map<ClassId, std::vector<ClassId>> copiesOf;
    for (const ShapeId id : plan_.ids())
      if (plan_[id].site && kinds_[id].ofClass) copiesOf[plan_[id].kind.ofClass].push_back(kinds_[id].ofClass);
    for (Function& function : module_.functions)
      walk(function.body, [&](Stmt& stmt) {
        auto* test = stmt.as<IsInstance>();
        if (!test) return;
        for (const ClassId original : std::vector(test->classes)) llvm::append_range(test->classes, copiesOf[original]);
        llvm::sort(test->classes);
      });
  }

  // ---- Functions ----

  /// The copy of `function` for a first argument of that shape.
  FuncId copy(FuncId function, ShapeId shape) {
    FuncId& made = copies_[{function, shape}];
    if (made) return made;
    Function copied = module_.functions[function];
    copied.body = cloneBody(module_, copied.body);
    for (const auto [twin, original] :
         llvm::zip_equal(findAllocations(copied.body), findAllocations(module_.functions[function].body)))
      originals_[twin] = original;
    made = module_.functions.add(std::move(copied));
    pending_.emplace_back(made, shape);
    return made;
  }

  /// The same for a helper, which the plan has not paid for. The function itself is right for any shape.
  FuncId copyIfAffordable(FuncId function, ShapeId shape) {
    if (copies_.contains({function, shape})) return copy(function, shape);
    const size_t size = sizeOf(module_.functions[function].body);
    if (!plan_[shape].site || size > spare_) return function;
    spare_ -= size;
    return copy(function, shape);
  }

  void specialize(FuncId function, ShapeId shape) {
    Block& body = module_.functions[function].body;
    known_ = {{body.params.front(), shape}};
    walk(body, [&](const Stmt& stmt) { learn(stmt); });
    rewrite(module_, body, [&](Stmt& stmt, Builder& builder) {
      useKnownShapes(stmt, builder);
      return false;
    });
  }

  // ---- Statements ----

  ShapeId shapeOf(const Atom& atom) const {
    const auto found = known_.find(atom.var());
    return found == known_.end() ? ShapeId{} : found->second;
  }

  /// False only in code that a test of the class will not let the object reach.
  bool fits(ShapeId shape, TypeId type) const {
    return type == objectType || extends(module_.types, plan_[shape].kind.type, type);
  }

  void learn(const Stmt& stmt) {
    if (const auto* cast = stmt.as<Cast>()) {
      if (const ShapeId shape = shapeOf(cast->object); shape && fits(shape, module_.typeOf(stmt.result)))
        known_[stmt.result] = shape;
    } else if (const auto* bind = stmt.as<Bind>()) {
      if (const ShapeId shape = shapeOf(bind->closure)) known_[stmt.result] = shape;
    } else if (const auto* load = stmt.as<GetField>(); load && shapeOf(load->object)) {
      const std::map<uint32_t, ShapeId>& children = plan_[shapeOf(load->object)].children;
      if (children.contains(load->field)) known_[stmt.result] = children.at(load->field);
    }
  }

  void useKnownShapes(Stmt& stmt, Builder& builder) {
    Atom first;
    forEachOperand(stmt.op, [&, isFirst = true](const Atom& operand) mutable {
      if (std::exchange(isFirst, false)) first = operand;
    });
    const ShapeId shape = shapeOf(first);
    if (!shape) return;
    const TypeId result = module_.typeOf(stmt.result);
    if (const auto* load = stmt.as<GetField>()) {
      if (module_.types.fieldType(module_.typeOf(first), load->field) != result)
        stmt.op = Bind{kinds_[shapeOf(stmt.result)].code, builder.getField(first, load->field)};
    } else if (auto* bind = stmt.as<Bind>()) {
      bind->code = kinds_[shape].code;
    } else if (const auto* apply = stmt.as<Apply>()) {
      // The test gets at the record. Where a closure holds the record itself, `simplify` folds it.
      stmt.op = callIfBound(*apply, kinds_[shape].code, Block{.exit = Unreachable{}}, builder);
    } else if (const auto* invoke = stmt.as<Invoke>()) {
      if (const FuncId method = methodOf(shape, invoke->selector))
        stmt.op = callMethod(builder, *invoke, copyIfAffordable(method, shape));
    } else if (auto* call = stmt.as<Call>()) {
      call->callee = copyIfAffordable(call->callee, shape);
    } else if (const auto* test = stmt.as<IsInstance>()) {
      stmt.op = Copy{Atom::ofBool(std::ranges::binary_search(test->classes, plan_[shape].kind.ofClass))};
    } else if (const auto* prim = stmt.as<Prim>(); prim && testsNull(prim->op)) {
      stmt.op = Copy{prim->op == PrimOp::IsNull ? Atom::ofBool(false) : Atom()};
    }
  }

  FuncId methodOf(ShapeId shape, SelectorId selector) const {
    const std::map<SelectorId, FuncId>& methods = module_.classes[plan_[shape].kind.ofClass].methods;
    const auto found = methods.find(selector);
    if (found == methods.end()) return {};
    return fits(shape, module_.typeOf(module_.functions[found->second].body.params.front())) ? found->second : FuncId{};
  }

  Module& module_;
  const ShapePlan& plan_;
  size_t spare_; ///< The statements that helpers may still take.
  Table<ShapeId, NodeKind> kinds_;
  std::unordered_map<VarId, VarId> originals_;
  std::map<std::pair<FuncId, ShapeId>, FuncId> copies_;
  std::deque<std::pair<FuncId, ShapeId>> pending_;
  std::unordered_map<VarId, ShapeId> known_; ///< In the function that is being specialised.
};

} // namespace

ShapeCopies copyForShapes(Module& module, const ShapePlan& plan, size_t budget) {
  return ShapeCopier(module, plan, budget).run();
}

} // namespace funarg::strategies
