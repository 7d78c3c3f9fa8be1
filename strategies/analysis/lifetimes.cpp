#include "strategies/analysis/lifetimes.h"

#include <utility>

namespace funarg::strategies {

Lifetimes::Node Lifetimes::addNode() {
  nodes_.emplace_back();
  return nodes_.size() - 1;
}

void Lifetimes::lengthen(Node node, Level level, Escape cause) {
  if (level >= nodes_[node].level) return;
  nodes_[node].level = level;
  nodes_[node].cause = cause;
  lengthened_.push_back(node);
}

void Lifetimes::outlives(Node value, Node holder) {
  nodes_[holder].held.push_back(value);
  lengthen(value, nodes_[holder].level, nodes_[holder].cause);
}

void Lifetimes::outlivesIfReturned(Node param, Node value, Node holder) {
  nodes_[param].heldIfReturned.emplace_back(value, holder);
}

void Lifetimes::escapesIfBelow(Node watched, Level level, Node victim) {
  nodes_[watched].victims.emplace_back(level, victim);
}

void Lifetimes::solve() {
  while (!lengthened_.empty()) {
    State& state = nodes_[lengthened_.back()];
    lengthened_.pop_back();
    if (state.level <= returnedLevel)
      for (const auto& [value, holder] : std::exchange(state.heldIfReturned, {})) outlives(value, holder);
    for (const Node value : state.held) lengthen(value, state.level, state.cause);
    for (const auto& [level, victim] : state.victims)
      if (state.level < level) lengthen(victim, heapLevel, state.cause);
  }
}

} // namespace funarg::strategies
