#include "jit/runtime/retention.h"

#include <llvm/ADT/SetVector.h>

#include <algorithm>

namespace funarg::jit::runtime {
namespace {

constexpr size_t maxPathSteps = 32;
constexpr size_t maxPaths = 20;

// The program reaches a `direct` object without going through a closure or a state machine, so neither is to blame.
constexpr uint64_t direct = header::secondMark;
constexpr uint64_t visited = header::mark;

} // namespace

/// Two traversals: one marks what is direct, and a depth-first one adds up the rest below each object.
class Retention::Survey {
public:
  Survey(const Roots& roots, const Identities& identities) : roots_(roots), identities_(identities) {}

  std::map<Route, RetainedPath> run() {
    forEachRoot([&](Address object) { markDirect(object); });
    forEachRoot([&](Address object) { explore(object); });
    for (const Address object : marked_) at(object) &= ~(direct | visited);
    return std::move(paths_);
  }

private:
  using Captures = std::vector<UnboxedCapture>;

  struct Step {
    Address object;
    uint64_t nextPointer = 0;
    uint64_t bytes = 0;
  };

  /// Keeps `root_` up to date. Globals come first and then the outer frames, since what they hold lives longest.
  template <class Visit> void forEachRoot(Visit visit) {
    llvm::SmallSetVector<Address, 8> variables;
    const auto reach = [&](Address object) {
      if (object >= roots_.arena.stack.start && originOf(object).frame)
        variables.insert(object);
      else
        visit(object);
    };
    for (size_t index = 0; index < roots_.metadata.roots.size(); ++index) {
      root_ = {.global = roots_.metadata.roots[index], .pointer = index};
      reach(*roots_.image.roots[index]);
    }
    std::vector<std::pair<Safepoint, Address>> frames;
    roots_.forEachFrame([&](Safepoint safepoint, Address frame) { frames.emplace_back(safepoint, frame); });
    for (const auto& [safepoint, frame] : llvm::reverse(frames)) {
      root_ = {.frame = safepoint.function()};
      for (const uint32_t offset : safepoint.pointers()) reach(at(frame + offset));
      for (const uint32_t offset : safepoint.objects()) reach(frame + offset);
    }
    // The object that holds a variable is no step on a path: what is in it is a root, like any other variable.
    for (size_t next = 0; next < variables.size();) {
      const Address variable = variables[next++];
      root_ = {.frame = originOf(variable).frame};
      roots_.shapeOf(variable).forEachPointer(variable, reach);
    }
  }

  const ShapeOrigin& originOf(Address object) const { return roots_.metadata.origins[header::shape(at(object))]; }
  ir::Site siteOf(Address object) const { return roots_.metadata.site(identities_.siteOf(object)); }
  bool isData(Address object) const { return siteOf(object).kind == ir::ObjectKind::Data; }

  /// Sets `bit` and says so, unless it was set or the object is null or static.
  bool claim(Address object, uint64_t bit) {
    if (object < roots_.arena.mature.start || (at(object) & bit)) return false;
    if (!(at(object) & (direct | visited))) marked_.push_back(object);
    at(object) |= bit;
    return true;
  }

  /// Follows the next of the object's pointers, if it has one left.
  std::optional<Address> advance(Step& step) const {
    const Shape& shape = roots_.shapeOf(step.object);
    if (step.nextPointer == shape.pointerCount * (shape.isSequence() ? shape.length(step.object) : 1))
      return std::nullopt;
    const uint64_t element = step.nextPointer / shape.pointerCount, index = step.nextPointer++ % shape.pointerCount;
    return at(step.object + element * shape.stride + shape.pointerOffset(index));
  }

  uint64_t pointerFollowed(const Step& step) const {
    return (step.nextPointer - 1) % roots_.shapeOf(step.object).pointerCount;
  }

  /// Whether the pointer is a captured variable, or one that a state machine has saved.
  bool followedVariable(const Step& step) const {
    const std::vector<bool>& saved = originOf(step.object).savedPointers;
    return !isData(step.object) || (!saved.empty() && saved[pointerFollowed(step)]);
  }

  const Captures& capturesFollowed(const Step& step) const {
    return originOf(step.object).captures[pointerFollowed(step)];
  }

  /// A frame's slots have no types, so an unboxed closure in one looks like the data that it holds.
  const Captures& capturesOfRoot() const {
    static const Captures none;
    return root_.global ? roots_.metadata.rootCaptures[root_.pointer] : none;
  }

  void markDirect(Address root) {
    std::vector<Address>& pending = roots_.arena.markStack;
    const auto reach = [&](Address object, const Captures& heldAs) {
      if (heldAs.empty() && claim(object, direct) && isData(object)) pending.push_back(object);
    };
    reach(root, capturesOfRoot());
    while (!pending.empty()) {
      Step step{pending.back()};
      pending.pop_back();
      while (const std::optional<Address> next = advance(step))
        if (!followedVariable(step)) reach(*next, capturesFollowed(step));
    }
  }

  void enter(Address object) {
    if (!claim(object, visited)) return;
    const bool counts = object < roots_.arena.stack.start && !(at(object) & direct);
    path_.push_back({.object = object, .bytes = counts ? roots_.shapeOf(object).bytesOf(object) : 0});
  }

  void explore(Address root) {
    enter(root);
    while (!path_.empty()) {
      if (const std::optional<Address> next = advance(path_.back())) {
        enter(*next);
        continue;
      }
      if (path_.size() <= maxPathSteps) report();
      if (path_.size() > 1) path_[path_.size() - 2].bytes += path_.back().bytes;
      path_.pop_back();
    }
  }

  const Captures& heldAs(size_t depth) const {
    return depth == 0 ? capturesOfRoot() : capturesFollowed(path_[depth - 1]);
  }

  /// Whether the object at `depth` is a closure that one from the same site holds, as when a handler is wrapped again
  /// and again.
  bool repeatsClosure(size_t depth) const {
    const Address object = path_[depth].object;
    return siteOf(object).kind == ir::ObjectKind::Closure &&
           llvm::any_of(llvm::ArrayRef(path_).take_front(depth), [&](const Step& earlier) {
             return identities_.siteOf(earlier.object) == identities_.siteOf(object);
           });
  }

  /// A chain is reported where it first repeats, and only if no data lies between its links to report instead.
  bool startsChain(size_t depth) const {
    if (!repeatsClosure(depth)) return false;
    for (size_t earlier = 1; earlier < depth; ++earlier)
      if (repeatsClosure(earlier) || leadsToData(earlier)) return false;
    return true;
  }

  /// As a chain grows, each of its sites comes first in turn, and it passes through frames. It stays one finding.
  Route routeOfChain(size_t depth) const {
    Route route{.global = root_.global, .closureSite = UINT64_MAX};
    const uint64_t repeated = identities_.siteOf(path_[depth].object);
    do route.closureSite = std::min<uint64_t>(route.closureSite, identities_.siteOf(path_[--depth].object));
    while (identities_.siteOf(path_[depth].object) != repeated);
    return route;
  }

  bool isHeld(size_t depth) const {
    return !heldAs(depth).empty() || (depth > 0 && followedVariable(path_[depth - 1]));
  }
  bool leadsToData(size_t depth) const { return isHeld(depth) && isData(path_[depth].object); }

  /// The route to `depth`, if the link there leads from a closure, environment, cell or state machine to data, or to a
  /// chain of closures.
  std::optional<Route> routeTo(size_t depth) const {
    const Address data = path_[depth].object;
    if (!isHeld(depth) || (at(data) & direct) || !(isData(data) || startsChain(depth))) return std::nullopt;
    if (!isData(data)) return routeOfChain(depth);
    Route route = root_;
    // Only the data tells apart the unboxed closures that share a slot.
    if (!heldAs(depth).empty()) route.dataSite = identities_.siteOf(data);
    if (depth == 0) return route;
    size_t closure = depth - 1;
    while (closure > 0 && siteOf(path_[closure].object).kind != ir::ObjectKind::Closure) --closure;
    route.closureSite = identities_.siteOf(path_[closure].object);
    route.holderSite = identities_.siteOf(path_[depth - 1].object);
    route.pointer = pointerFollowed(path_[depth - 1]);
    return route;
  }

  /// Adds the current path's last object to its finding, unless an object before it will bring its bytes there.
  void report() {
    const size_t last = path_.size() - 1;
    const std::optional<Route> route = routeTo(last);
    if (!route || path_[last].bytes == 0) return;
    for (size_t depth = 0; depth < last; ++depth)
      if (routeTo(depth) == route) return;
    RetainedPath& kept = paths_.try_emplace(*route, RetainedPath{root_.global, root_.frame}).first->second;
    kept.bytes += path_[last].bytes;
    if (++kept.count > 1) return;
    for (size_t depth = 0; depth <= last; ++depth) {
      const Step& step = path_[depth];
      const ShapeOrigin& origin = originOf(step.object);
      kept.steps.push_back({.type = origin.type, .site = siteOf(step.object), .heldAs = heldAs(depth)});
      if (depth < last && !origin.pointerFields.empty())
        kept.steps.back().field = origin.pointerFields[pointerFollowed(step)];
    }
  }

  const Roots& roots_;
  const Identities& identities_;
  Route root_; ///< The start of the current path.
  std::map<Route, RetainedPath> paths_;
  std::vector<Address> marked_;
  std::vector<Step> path_;
};

void Retention::survey(const Roots& roots, const Identities& identities) {
  for (auto& [route, path] : Survey(roots, identities).run())
    if (path.bytes > paths_[route].bytes) paths_[route] = std::move(path);
}

std::vector<RetainedPath> Retention::largest() const {
  std::vector<RetainedPath> paths;
  for (const auto& [route, path] : paths_) paths.push_back(path);
  std::ranges::stable_sort(paths, std::greater(), &RetainedPath::bytes);
  paths.resize(std::min(paths.size(), maxPaths));
  return paths;
}

} // namespace funarg::jit::runtime
