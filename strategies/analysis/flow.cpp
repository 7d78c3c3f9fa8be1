// The flow classes and their unification. flow_constraints.cpp says which ones a program joins.
#include "strategies/analysis/flow.h"

#include "strategies/analysis/flow_constraints.h"
#include "strategies/analysis/hierarchy.h"

#include <algorithm>
#include <utility>

namespace funarg::strategies {

using namespace ir;

namespace {

FlowId& slotAt(std::vector<FlowId>& slots, uint32_t index) {
  if (index >= slots.size()) slots.resize(index + 1);
  return slots[index];
}

} // namespace

Flow::Flow(const Module& module, NominalTypes nominalTypes, FunctionHolders holders)
    : module_(module), nominalTypes_(nominalTypes), holders_(std::move(holders)), variables_(module.variables.size()),
      globals_(module.globals.size()), results_(module.functions.size()) {}

Flow::Flow(const Module& module, NominalTypes nominalTypes) : Flow(module, nominalTypes, FunctionHolders(module)) {
  FlowConstraints(*this).addProgram();
  for (Class& each : classes_) {
    std::ranges::sort(each.members);
    each.members.erase(std::unique(each.members.begin(), each.members.end()), each.members.end());
  }
}

FlowId Flow::of(VarId var) { return lookUp(slotAt(variables_, var.index), module_.variables[var].type); }
FlowId Flow::of(GlobalId global) { return lookUp(globals_[global.index], module_.globals[global].type); }
FlowId Flow::resultOf(FuncId function) {
  return lookUp(slotAt(results_, function.index), module_.functions[function].result);
}

FlowId Flow::part(FlowId whole, PartKey key, TypeId type) {
  if (!whole || !holders_.contains(type)) return {};
  whole = find(whole);
  return isOwnPart(whole, type) ? whole : lookUp(classes_[whole].parts[key], type);
}

bool Flow::hasPart(FlowId whole, PartKey key, TypeId type) const {
  return classes_[whole].parts.contains(key) || isOwnPart(whole, type);
}

/// A list's tail is the same kind of list. Otherwise a literal list would get a type for each of its cells. In a
/// hierarchy that is just what is wanted: a decorator is another kind of object than the one that it wraps.
bool Flow::isOwnPart(FlowId whole, TypeId type) const {
  return type == classes_[whole].type && !holders_.isExtended(type);
}

Flow::PartKey Flow::fieldKey(TypeId aggregate, uint32_t field) const {
  const TypeId declarer = declarerOf(module_.types, aggregate, field);
  return {declarer == rootOf(module_.types, aggregate) ? 0 : declarer.index, field};
}

std::set<ClassId> Flow::classesOf(const Atom& object) {
  const TypeId type = module_.typeOf(object);
  if (!holders_.contains(type)) return holders_.classesOf(type);
  if (!object.var()) return {};
  const Class& place = classes_[of(object.var())];
  std::set<ClassId> found = place.instances;
  if (type != objectType) std::erase_if(found, [&](ClassId each) { return !holders_.classesOf(type).contains(each); });
  for (const PartKey source : place.sources) {
    const std::set<ClassId>& cast = classes_[find(place.parts.at(source))].instances;
    found.insert(cast.begin(), cast.end());
  }
  return found;
}

std::vector<MethodTarget> Flow::targetsOf(const Invoke& call) {
  std::vector<MethodTarget> targets;
  std::unordered_map<FuncId, size_t> positions;
  for (const ClassId each : classesOf(call.args.front())) {
    const std::map<SelectorId, FuncId>& methods = module_.classes[each].methods;
    const auto method = methods.find(call.selector);
    if (method == methods.end()) continue;
    const auto [position, isNew] = positions.try_emplace(method->second, targets.size());
    if (isNew) targets.push_back({method->second});
    targets[position->second].classes.push_back(each);
  }
  return targets;
}

void Flow::watch(const Atom& object, uint32_t watcher) {
  const FlowId id = object.var() ? of(object.var()) : FlowId{};
  if (!id) return;
  Class& place = classes_[id];
  place.watchers.insert(watcher);
  for (const PartKey source : place.sources) classes_[find(place.parts.at(source))].watchers.insert(watcher);
}

std::vector<uint32_t> Flow::takeWoken() {
  propagate();
  return std::exchange(woken_, {});
}

void Flow::noteGrowth(FlowId place) {
  Class& grown = classes_[place];
  woken_.insert(woken_.end(), grown.watchers.begin(), grown.watchers.end());
  grown.watchers.clear();
  if (!grown.supersets.empty() && !std::exchange(grown.hasGrown, true)) grown_.push_back(place);
}

void Flow::addInstance(FlowId place, ClassId made) {
  if (classes_[find(place)].instances.insert(made).second) noteGrowth(find(place));
}

void Flow::addSource(FlowId set, PartKey key) {
  if (classes_[find(set)].sources.insert(key).second) noteGrowth(find(set));
}

void Flow::move(FlowId from, FlowId to) {
  if (!from || !to || classes_[from].type != objectType) return unify(from, to);
  classes_[find(from)].supersets.push_back(to);
  addTo(to, from);
}

/// It works on copies, since to join two parts may join the sets themselves.
void Flow::addTo(FlowId superset, FlowId set) {
  if (find(superset) == find(set)) return;
  for (const ClassId instance : classes_[find(set)].instances) addInstance(superset, instance);
  for (const PartKey key : std::set(classes_[find(set)].sources)) {
    const FlowId brought = classes_[find(set)].parts.at(key);
    unify(classes_[find(superset)].parts.try_emplace(key, brought).first->second, brought);
    addSource(superset, key);
  }
}

void Flow::propagate() {
  for (; !grown_.empty(); grown_.pop_front()) {
    const FlowId set = find(grown_.front());
    classes_[set].hasGrown = false;
    for (const FlowId superset : std::vector(classes_[set].supersets)) addTo(superset, set);
  }
}

FlowId Flow::find(FlowId id) {
  while (parents_[id.index] != id) id = parents_[id.index] = parents_[parents_[id.index].index];
  return id;
}

FlowId Flow::lookUp(FlowId& slot, TypeId type) {
  if (!slot) slot = classFor(type);
  return slot ? find(slot) : slot;
}

bool Flow::isShared(TypeId type) const {
  return nominalTypes_ == NominalTypes::Shared &&
         (module_.types.as<RecordType>(type) || module_.types.as<VariantType>(type));
}

FlowId Flow::classFor(TypeId type) {
  if (!holders_.contains(type)) return {};
  type = rootOf(module_.types, type);
  if (isShared(type) && nominals_[type]) return nominals_[type];
  parents_.push_back(classes_.add({type}));
  if (isShared(type)) nominals_[type] = parents_.back();
  return parents_.back();
}

void Flow::unify(FlowId first, FlowId second) {
  if (!first || !second) return;
  std::vector<std::pair<FlowId, FlowId>> pending{{first, second}};
  while (!pending.empty()) {
    FlowId kept = find(pending.back().first), merged = find(pending.back().second);
    pending.pop_back();
    if (kept == merged) continue;
    const auto weight = [&](FlowId id) {
      return classes_[id].parts.size() + classes_[id].members.size() + classes_[id].instances.size() +
             classes_[id].watchers.size() + classes_[id].supersets.size();
    };
    if (weight(kept) < weight(merged)) std::swap(kept, merged);
    parents_[merged.index] = kept;

    Class& into = classes_[kept];
    Class from = std::exchange(classes_[merged], {into.type});
    into.members.insert(into.members.end(), from.members.begin(), from.members.end());
    const bool differ = into.instances != from.instances || into.sources != from.sources;
    into.instances.merge(from.instances);
    into.sources.merge(from.sources);
    into.watchers.merge(from.watchers);
    into.supersets.insert(into.supersets.end(), from.supersets.begin(), from.supersets.end());
    if (differ) noteGrowth(kept);
    into.mayBeNull |= from.mayBeNull;
    into.isTestedForNull |= from.isTestedForNull;
    into.isComparedByIdentity |= from.isComparedByIdentity;
    for (const auto& [key, inner] : from.parts)
      if (const auto [entry, isNew] = into.parts.try_emplace(key, inner); !isNew)
        pending.emplace_back(entry->second, inner);
  }
}

} // namespace funarg::strategies
