#include "jit/runtime/ledger.h"

#include <llvm/ADT/DenseMap.h>

namespace funarg::jit::runtime {

void Ledger::add(Address object, uint32_t site, uint64_t bytes) {
  entries_.push_back(*new (&entryOf(object)) Entry);
  entries_.back().site = site;
  peakBytes_ = std::max(peakBytes_, liveBytes_ += bytes);
}

void Ledger::remove(Address object, uint64_t bytes) {
  entries_.remove(entryOf(object));
  liveBytes_ -= bytes;
}

uint64_t Ledger::forgetReachable(std::vector<Address> roots) {
  while (!roots.empty()) {
    const Address object = roots.back();
    roots.pop_back();
    if (!isOnHeap(object) || std::exchange(entryOf(object).state, Entry::State::Done) == Entry::State::Done) continue;
    remove(object, shapeOf(object).bytesOf(object));
    shapeOf(object).forEachPointer(object, [&](Address held) { roots.push_back(held); });
  }
  return liveBytes_;
}

/// A depth-first search, in which a reference back to the current path closes a cycle.
class Ledger::CycleSearch {
public:
  explicit CycleSearch(const Ledger& ledger) : ledger_(ledger) {}

  void explore(Address root) {
    for (enter(root); !path_.empty();) {
      Step& step = path_.back();
      const Shape& shape = ledger_.shapeOf(step.object);
      if (step.nextPointer < shape.pointerCount * (shape.isSequence() ? shape.length(step.object) : 1)) {
        const uint64_t element = step.nextPointer / shape.pointerCount;
        step.pointer = step.nextPointer++ % shape.pointerCount;
        enter(at(step.object + element * shape.stride + shape.pointerOffset(step.pointer)));
        continue;
      }
      entryOf(step.object).state = Entry::State::Done;
      depths_.erase(step.object);
      path_.pop_back();
      while (!uncharged_.empty() && uncharged_.back() == path_.size()) uncharged_.pop_back();
    }
  }

  std::vector<LeakedCycle> largest() const {
    std::vector<LeakedCycle> cycles;
    for (const auto& [links, cycle] : cycles_) cycles.push_back(cycle);
    std::ranges::stable_sort(cycles, std::greater(), &LeakedCycle::bytes);
    cycles.resize(std::min(cycles.size(), maxCycles));
    return cycles;
  }

private:
  static constexpr size_t maxSteps = 8, maxCycles = 20;

  struct Step {
    Address object;
    uint64_t nextPointer = 0;
    uint64_t pointer = 0; ///< The one that was followed last, within the object or its element.
  };

  void enter(Address object) {
    if (!isOnHeap(object) || entryOf(object).state == Entry::State::Done) return;
    if (std::exchange(entryOf(object).state, Entry::State::OnPath) == Entry::State::OnPath)
      return report(depths_[object]);
    uncharged_.push_back(depths_[object] = path_.size());
    path_.push_back({object});
  }

  void report(size_t first) {
    const llvm::ArrayRef<Step> steps = llvm::ArrayRef(path_).drop_front(first).take_front(maxSteps);
    std::set<std::pair<uint32_t, uint64_t>> links;
    for (const Step& step : steps) links.emplace(entryOf(step.object).site, step.pointer);
    LeakedCycle& cycle = cycles_[links];
    for (; !uncharged_.empty() && uncharged_.back() >= first; uncharged_.pop_back())
      cycle.bytes += ledger_.shapeOf(path_[uncharged_.back()].object).bytesOf(path_[uncharged_.back()].object);
    if (++cycle.count > 1) return;
    cycle.length = path_.size() - first;
    for (const Step& step : steps) {
      const ShapeOrigin& origin = ledger_.metadata_.origins[at<uint32_t>(step.object)];
      cycle.steps.push_back({origin.type, ledger_.metadata_.site(entryOf(step.object).site)});
      if (!origin.pointerFields.empty()) cycle.steps.back().field = origin.pointerFields[step.pointer];
    }
    for (size_t index = 0; index < steps.size(); ++index) {
      const Step& holder = index == 0 ? path_.back() : steps[index - 1];
      cycle.steps[index].heldAs = ledger_.metadata_.origins[at<uint32_t>(holder.object)].captures[holder.pointer];
    }
  }

  const Ledger& ledger_;
  std::vector<Step> path_;
  llvm::DenseMap<Address, size_t> depths_;
  std::vector<size_t> uncharged_; ///< The depths of the objects whose bytes no cycle has counted yet.
  std::map<std::set<std::pair<uint32_t, uint64_t>>, LeakedCycle> cycles_;
};

std::vector<LeakedCycle> Ledger::findCycles() {
  CycleSearch search(*this);
  for (Entry& entry : entries_) search.explore(reinterpret_cast<Address>(&entry) + entryBytes);
  return search.largest();
}

} // namespace funarg::jit::runtime
