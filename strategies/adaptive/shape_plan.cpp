#include "strategies/adaptive/shape_plan.h"

#include "ir/editing.h"

namespace funarg::strategies {
namespace {

using namespace ir;

/// Each shape adds a test for every node that its site makes, and a node that is chosen at run time is always boxed.
constexpr uint64_t callsPerLateNode = 4;

/// A method that is called this many times less than the shape's hottest keeps its general code.
constexpr uint64_t coldMethodFactor = 16;

class Planner {
public:
  Planner(const Module& module, const ShapeProfile& profile, ShapeLimits limits)
      : module_(module), profile_(profile), limits_(limits), planned_(profile.shapes.size()) {
    for (Mark mark = 1; mark < profile.shapes.size(); ++mark) planned_[mark] = add(profile.shapes[mark]);
  }

  bool isOverBudget() const { return statements_ > limits_.budget; }
  ShapePlan take() && { return std::move(plan_); }

private:
  ShapeId add(const SeenShape& seen) {
    Shape shape{seen.kind, seen.site, {}, seen.polymorphicCalls};
    for (const SeenShape::Child& child : seen.children) {
      if (!child.shape) continue;
      shape.children[child.field] = planned_[child.shape];
      if (plan_[planned_[child.shape]].site) shape.savedCalls += child.calls;
    }
    if (!seen.site || isOverBudget() ||
        shape.savedCalls < std::max(limits_.leastCalls, callsPerLateNode * profile_.lateNodes.at(seen.site)))
      shape = {seen.kind};

    // Trees that differ only below a node with general code come out alike.
    const auto [entry, isNew] = known_.try_emplace({shape.kind, shape.site, shape.children});
    if (isNew) entry->second = plan_.add({shape.kind, shape.site, shape.children});
    Shape& merged = plan_[entry->second];
    merged.savedCalls += shape.savedCalls;
    if (!merged.site) return entry->second;
    uint64_t mostCalls = 0;
    for (const auto& [function, calls] : seen.entries) mostCalls = std::max(mostCalls, calls);
    for (const auto& [function, calls] : seen.entries)
      if (calls * coldMethodFactor >= mostCalls && merged.entries.insert(function).second)
        statements_ += sizeOf(module_.functions[function].body);
    if (isNew) statements_ += 2 * (merged.children.size() + 1); // To test for it, and to make it.
    return entry->second;
  }

  const Module& module_;
  const ShapeProfile& profile_;
  ShapeLimits limits_;
  ShapePlan plan_;
  std::vector<ShapeId> planned_; ///< By mark.
  std::map<std::tuple<NodeKind, VarId, std::map<uint32_t, ShapeId>>, ShapeId> known_;
  size_t statements_ = 0;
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
    const bool fits = !planner.isOverBudget();
    ShapePlan hotter = std::move(planner).take();
    if (savedCallsOf(hotter) >= savedCallsOf(plan)) plan = std::move(hotter);
    if (fits) return plan;
  }
}

} // namespace funarg::strategies
