#include "strategies/adaptive/shape_plan.h"

#include "ir/editing.h"

namespace funarg::strategies {
namespace {

using namespace ir;

/// A method that is called this many times less than the shape's hottest keeps its general code.
constexpr uint64_t coldMethodFactor = 16;

std::set<FuncId> hotEntriesOf(const SeenShape& shape) {
  uint64_t mostCalls = 0;
  for (const auto& [function, calls] : shape.entries) mostCalls = std::max(mostCalls, calls);
  std::set<FuncId> hot;
  if (shape.kind.code) hot.insert(shape.kind.code);
  for (const auto& [function, calls] : shape.entries)
    if (calls * coldMethodFactor >= mostCalls) hot.insert(function);
  return hot;
}

class Planner {
public:
  Planner(const Module& module, const ShapeProfile& profile, ShapeLimits limits)
      : module_(module), profile_(profile), limits_(limits), planned_(profile.shapes.size()) {
    for (Mark mark = 1; mark < profile.shapes.size(); ++mark) planned_[mark] = add(profile.shapes[mark]);
  }

  bool isCutOff() const { return isCutOff_; }
  ShapePlan take() && { return std::move(plan_); }

private:
  ShapeId add(const SeenShape& seen) {
    Shape shape{seen.kind, seen.site, {}, seen.polymorphicCalls};
    for (const SeenShape::Child& child : seen.children) {
      if (!child.shape) continue;
      shape.children[child.field] = planned_[child.shape];
      if (plan_[planned_[child.shape]].site) shape.savedCalls += child.calls;
    }
    if (!seen.site ||
        shape.savedCalls < std::max(limits_.leastCalls, limits_.callsPerLateNode * profile_.lateNodes.at(seen.site)))
      return general(seen.kind);

    // Trees that differ only below a node with general code come out alike.
    ShapeId& id = known_[{shape.kind, shape.site, shape.children}];
    if (id) {
      plan_[id].savedCalls += shape.savedCalls;
      return id;
    }
    shape.entries = hotEntriesOf(seen);
    size_t statements = 2 * (shape.children.size() + 1); // To test for it, and to make it.
    for (const FuncId entry : shape.entries) statements += sizeOf(module_.functions[entry].body);
    if (statements > limits_.budget) {
      isCutOff_ = true;
      return general(seen.kind);
    }
    limits_.budget -= statements;
    return id = plan_.add(std::move(shape));
  }

  ShapeId general(NodeKind kind) {
    ShapeId& id = known_[{kind, {}, {}}];
    return id ? id : id = plan_.add({kind});
  }

  const Module& module_;
  const ShapeProfile& profile_;
  ShapeLimits limits_;
  ShapePlan plan_;
  std::vector<ShapeId> planned_; ///< By mark.
  std::map<std::tuple<NodeKind, VarId, std::map<uint32_t, ShapeId>>, ShapeId> known_;
  bool isCutOff_ = false;
};

uint64_t savedCallsOf(const ShapePlan& plan) {
  uint64_t sum = 0;
  for (const Shape& shape : plan) sum += shape.savedCalls;
  return sum;
}

} // namespace

ShapePlan planShapes(const Module& module, const ShapeProfile& profile, ShapeLimits limits) {
  // Asks for ever hotter shapes until they fit. A plan that is cut off at the budget may still be the better one, as it
  // is for a huge tree whose nodes are all equally hot.
  ShapePlan plan;
  for (limits.leastCalls = std::max<uint64_t>(limits.leastCalls, 1);; limits.leastCalls *= 2) {
    Planner planner(module, profile, limits);
    const bool fits = !planner.isCutOff();
    ShapePlan hotter = std::move(planner).take();
    if (savedCallsOf(hotter) >= savedCallsOf(plan)) plan = std::move(hotter);
    if (fits) return plan;
  }
}

} // namespace funarg::strategies
