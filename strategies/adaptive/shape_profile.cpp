#include "strategies/adaptive/shape_profile.h"

#include <algorithm>

namespace funarg::strategies {
namespace {

using namespace ir;

class ShapeCounter : public Audience {
public:
  explicit ShapeCounter(const TreeSites& sites) : sites_(sites) {}

  Mark seeObject(const Stmt& stmt, std::span<const Mark> fields) override {
    const std::optional<NodeKind> kind = sites_.kindMadeBy(stmt);
    if (!kind) return 0;
    SeenShape shape{*kind};
    std::vector<Mark> children;
    if (const std::vector<uint32_t>* called = sites_.childrenAt(stmt.result)) {
      shape.site = stmt.result;
      makingTimes_[shape.site].push_back(calls_);
      for (const uint32_t field : *called) shape.children.push_back({field, children.emplace_back(fields[field])});
    }
    const auto [entry, isNew] = marks_.try_emplace({*kind, shape.site, std::move(children)}, profile_.shapes.size());
    if (isNew) profile_.shapes.push_back(std::move(shape));
    return entry->second;
  }

  void seeCall(const IndirectCall& call) override {
    ++calls_;
    if (!call.receiver) return;
    ++profile_.shapes[call.receiver].entries[call.target];
    SeenShape& parent = profile_.shapes[call.caller];
    const auto child = std::ranges::find(parent.children, call.receiver, &SeenShape::Child::shape);
    if (child != parent.children.end()) ++(sites_.isPolymorphic(call.stmt) ? parent.polymorphicCalls : child->calls);
  }

  ShapeProfile finish() && {
    for (const auto& [site, times] : makingTimes_)
      profile_.lateNodes[site] = times.end() - std::ranges::upper_bound(times, calls_ / 2);
    return std::move(profile_);
  }

private:
  const TreeSites& sites_;
  ShapeProfile profile_;
  std::map<std::tuple<NodeKind, VarId, std::vector<Mark>>, Mark> marks_;
  uint64_t calls_ = 0; ///< Serves as the time.
  std::unordered_map<VarId, std::vector<uint64_t>> makingTimes_;
};

} // namespace

ShapeProfile profileShapes(const Module& module, const TreeSites& sites, const std::vector<std::string>& args,
                           uint64_t steps) {
  ShapeCounter counter(sites);
  rehearse(module, args, steps, counter);
  return std::move(counter).finish();
}

} // namespace funarg::strategies
