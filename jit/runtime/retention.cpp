#include "jit/runtime/retention.h"

#include <algorithm>

namespace funarg::jit::runtime {
namespace {

constexpr size_t maxPathSteps = 32;
constexpr size_t maxPaths = 20;

// The program reaches a `direct` object without going through a closure, so no closure is to blame for it.
constexpr uint64_t direct = header::secondMark;
constexpr uint64_t visited = header::mark;

} // namespace

/// Two traversals: one marks what is direct, and a depth-first one adds up the rest below each object.
class Retention::Survey {
public:
  explicit Survey(const Roots& roots) : roots_(roots) {}

  std::map<Ending, RetainedPath> run() {
    forEachRoot([&](Address object, ir::GlobalId, ir::FuncId) { markDirect(object); });
    forEachRoot([&](Address object, ir::GlobalId global, ir::FuncId frame) { explore(object, global, frame); });
    for (const Address object : marked_) at(object) &= ~(direct | visited);
    return std::move(paths_);
  }

private:
  struct Step {
    Address object;
    uint64_t nextPointer = 0;
    uint64_t bytes = 0;
  };

  template <class Visit> void forEachRoot(Visit visit) const {
    for (size_t index = 0; index < roots_.metadata.roots.size(); ++index)
      visit(*roots_.image.roots[index], roots_.metadata.roots[index], {});
    roots_.forEachFrame([&](Safepoint safepoint, Address frame) {
      for (const uint32_t offset : safepoint.pointers()) visit(at(frame + offset), {}, safepoint.function());
      for (const uint32_t offset : safepoint.objects()) visit(frame + offset, {}, safepoint.function());
    });
  }

  ir::Site siteOf(Address object) const { return roots_.metadata.sites[header::site(at(object))]; }
  bool isData(Address object) const { return siteOf(object).kind == ir::ObjectKind::Data; }

  /// Sets `bit` and says so, unless it was set or the object is null or static.
  bool claim(Address object, uint64_t bit) {
    if (object < roots_.arena.large.start || (at(object) & bit)) return false;
    if (!(at(object) & (direct | visited))) marked_.push_back(object);
    at(object) |= bit;
    return true;
  }

  void markDirect(Address root) {
    std::vector<Address>& pending = roots_.arena.markStack;
    const auto reach = [&](Address object) {
      if (claim(object, direct) && isData(object)) pending.push_back(object);
    };
    reach(root);
    while (!pending.empty()) {
      const Address object = pending.back();
      pending.pop_back();
      roots_.shapeOf(object).forEachPointer(object, reach);
    }
  }

  void enter(Address object) {
    if (!claim(object, visited)) return;
    const bool counts = object < roots_.arena.stack.start && !(at(object) & direct);
    path_.push_back({.object = object, .bytes = counts ? roots_.shapeOf(object).bytesOf(object) : 0});
  }

  void explore(Address root, ir::GlobalId global, ir::FuncId frame) {
    enter(root);
    while (!path_.empty()) {
      Step& step = path_.back();
      const Shape& shape = roots_.shapeOf(step.object);
      if (step.nextPointer < shape.pointerCount * (shape.isSequence() ? shape.length(step.object) : 1)) {
        const uint64_t element = step.nextPointer / shape.pointerCount, index = step.nextPointer++ % shape.pointerCount;
        enter(at(step.object + shape.contentOffset + element * shape.stride + index * wordBytes));
        continue;
      }
      if (path_.size() > 1) {
        if (path_.size() <= maxPathSteps) report(global, frame);
        path_[path_.size() - 2].bytes += step.bytes;
      }
      path_.pop_back();
    }
  }

  const ShapeOrigin& originOf(Address object) const { return roots_.metadata.origins[header::shape(at(object))]; }

  std::optional<uint32_t> fieldFollowed(const Step& step) const {
    if (roots_.shapeOf(step.object).isSequence()) return std::nullopt;
    return originOf(step.object).pointerFields[step.nextPointer - 1];
  }

  /// How the path ends at `depth`, if its link there leads from a closure, environment or cell to data.
  std::optional<Ending> endingAt(size_t depth) const {
    const Step &data = path_[depth], &holder = path_[depth - 1];
    if (isData(holder.object) || !isData(data.object) || (at(data.object) & direct)) return std::nullopt;
    size_t closure = depth - 1;
    while (closure > 0 && siteOf(path_[closure].object).kind != ir::ObjectKind::Closure) --closure;
    return Ending{header::site(at(path_[closure].object)), header::site(at(holder.object)), fieldFollowed(holder),
                  header::site(at(data.object))};
  }

  /// Adds the current path's last object to its finding, unless an object before it will bring its bytes there.
  void report(ir::GlobalId global, ir::FuncId frame) {
    const Step& last = path_.back();
    const std::optional<Ending> ending = endingAt(path_.size() - 1);
    if (!ending || last.bytes == 0) return;
    for (size_t depth = 1; depth + 1 < path_.size(); ++depth)
      if (endingAt(depth) == ending) return;
    RetainedPath& kept = paths_.try_emplace(*ending, RetainedPath{.global = global, .frame = frame}).first->second;
    kept.bytes += last.bytes;
    if (++kept.count > 1) return;
    for (const Step& step : path_)
      kept.steps.push_back(
          {originOf(step.object).type, siteOf(step.object), &step == &last ? std::nullopt : fieldFollowed(step)});
  }

  const Roots& roots_;
  std::map<Ending, RetainedPath> paths_;
  std::vector<Address> marked_;
  std::vector<Step> path_;
};

void Retention::survey(const Roots& roots) {
  for (auto& [ending, path] : Survey(roots).run())
    if (path.bytes > paths_[ending].bytes) paths_[ending] = std::move(path);
}

std::vector<RetainedPath> Retention::largest() const {
  std::vector<RetainedPath> paths;
  for (const auto& [ending, path] : paths_) paths.push_back(path);
  std::ranges::stable_sort(paths, std::greater(), &RetainedPath::bytes);
  paths.resize(std::min(paths.size(), maxPaths));
  return paths;
}

} // namespace funarg::jit::runtime
