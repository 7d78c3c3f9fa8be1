// Specialises trees of closures and of objects, which are built at run time. A node's shape is its code or class, and
// the shapes of the nodes that it holds and calls. A rehearsal finds the hot shapes, and each gets a copy of the code.
//   before: fn add(c, x) { c.left(x) + c.right(x) }
//           @bind add Add(left, right)
//   after:  fn add_2(c, x) { variable(c.left, x) + constant(c.right, x) }
//           if @bound variable(l) = left { if @bound constant(r) = right { return @bind add_2 Add_2(l, r); } }
//           @bind add Add(left, right)
// The copy is chosen where the node is made. Trees grow from their leaves, so that takes one test for each child, and
// calls need none. Any other node gets the general code, and numbers are still loaded from the nodes. So the rehearsal
// decides only how fast the program is, and never what it does.
// Left alone: a field that is assigned, a child in an array, code whose pointer is tested, and a program in units.
// Needs: a converted program. Leaves: the very same program if no shape is hot, and otherwise a simplified one.
#include "strategies/adaptive/shapes.h"

#include "ir/editing.h"
#include "ir/traverse.h"
#include "strategies/adaptive/prefix.h"
#include "strategies/adaptive/shape_copies.h"
#include "strategies/adaptive/shape_makers.h"
#include "strategies/analysis/flow.h"
#include "strategies/dispatch/method_calls.h"
#include "strategies/simplify/simplify.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

constexpr Option leastCallsOption{"min-calls", 100, "how many calls a shape must save in the rehearsal"};
/// Each shape adds a test for every node that its site makes, and a node that is chosen at run time is always boxed.
constexpr Option callsPerNodeOption{"calls-per-node", 4, "how many for each node that its site goes on making"};
constexpr Option shapeBudgetOption{"budget", 8000, "the statements that the copies may add"};

/// Makes direct the virtual calls of a parameter that have one target. A visitor's method can then be inlined into the
/// node's own, where the node's shape is known.
void callSoleMethodsDirectly(Module& module) {
  Flow flow(module, Flow::NominalTypes::Split);
  for (Function& function : module.functions)
    rewrite(module, function.body, [&](Stmt& stmt, Builder& builder) {
      const auto* call = stmt.as<Invoke>();
      if (!call || !llvm::is_contained(function.body.params, call->args.front().var())) return false;
      if (const std::vector<MethodTarget> targets = flow.targetsOf(*call); targets.size() == 1)
        stmt.op = callMethod(builder, *call, targets.front().method);
      return false;
    });
}

SpecializedShapes::Shape outline(const Module& module, const ShapePlan& plan, ShapeId id, uint32_t levels) {
  const NodeKind kind = plan[id].kind;
  SpecializedShapes::Shape shown{.className = kind.ofClass ? module.classes[kind.ofClass].name : "",
                                 .where = kind.code ? module.functions[kind.code].where : Origin{}};
  for (const auto& [field, child] : plan[id].children)
    shown.children.push_back(levels > 1 ? outline(module, plan, child, levels - 1) : SpecializedShapes::Shape{});
  return shown;
}

void recordShapes(const Module& module, const ShapePlan& plan, const ShapesBySite& sites, Journal& journal) {
  constexpr size_t mostShown = 3;
  constexpr uint32_t levelsShown = 3;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      const auto site = sites.find(stmt.result);
      if (site == sites.end()) return;
      SpecializedShapes verdict{site->second.size()};
      for (const ShapeId shape : llvm::ArrayRef(site->second).take_front(mostShown))
        verdict.hottest.push_back(outline(module, plan, shape, levelsShown));
      journal.record(stmt.where, std::move(verdict));
    });
}

} // namespace

void specializeShapes(Module& module, Journal& journal, const Settings& settings) {
  if (!module.entry || module.isDivided()) return;
  // An object's fields count as assigned until its constructor is inlined.
  Module simplified = module;
  Journal unused;
  callSoleMethodsDirectly(simplified);
  simplify(simplified, unused, {});

  const TreeSites sites(simplified);
  if (!sites.mayHaveTrees()) return;
  const ShapeProfile profile = profileShapes(simplified, sites, settings.arguments, settings[stepsOption]);
  const ShapePlan plan = planShapes(
      simplified, profile, {settings[leastCallsOption], settings[callsPerNodeOption], settings[shapeBudgetOption]});
  const ShapesBySite chosen = groupBySite(plan);
  if (chosen.empty()) return;

  module = std::move(simplified);
  recordShapes(module, plan, chosen, journal);
  HotFunctions hot;
  for (const Shape& shape : plan)
    for (const FuncId entry : shape.entries) hot.insert(module.functions[entry].where.id);
  chooseShapesWhereMade(module, plan, chosen, copyForShapes(module, plan, settings[shapeBudgetOption]));
  simplifyWithHot(module, unused, {}, hot);
}

std::vector<Option> shapesOptions() { return {stepsOption, leastCallsOption, callsPerNodeOption, shapeBudgetOption}; }

} // namespace funarg::strategies
