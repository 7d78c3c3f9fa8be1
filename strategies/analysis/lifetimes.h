// The constraint solver behind escape analysis. A node's level only ever falls, and a lower level is a longer life.
#pragma once

#include "strategies/decisions.h"

namespace funarg::strategies {

using Level = uint32_t;
inline constexpr Level heapLevel = 0;
inline constexpr Level returnedLevel = 1;
inline constexpr Level tailCallLevel = 2; ///< Outlives its function's frame, but not the caller's.
inline constexpr Level bodyLevel = 3;     ///< A function's outermost block. Each block within it is one more.
inline constexpr Level unconstrained = UINT32_MAX;

class Lifetimes {
public:
  using Node = uint32_t;

  explicit Lifetimes(uint32_t nodeCount) : nodes_(nodeCount) {}
  Node addNode();

  void lengthen(Node node, Level level, Escape cause);
  /// `value` lives at least as long as `holder`.
  void outlives(Node value, Node holder);
  /// The same, but only if `param` turns out to be returned by its function.
  void outlivesIfReturned(Node param, Node value, Node holder);
  /// `victim` goes to the heap if `watched` falls below `level`.
  void escapesIfBelow(Node watched, Level level, Node victim);

  void solve();
  Level levelOf(Node node) const { return nodes_[node].level; }
  Escape causeOf(Node node) const { return nodes_[node].cause; }

private:
  struct State {
    Level level = unconstrained;
    Escape cause;
    std::vector<Node> held;
    std::vector<std::pair<Node, Node>> heldIfReturned;
    std::vector<std::pair<Level, Node>> victims;
  };

  std::vector<State> nodes_;
  std::vector<Node> lengthened_;
};

} // namespace funarg::strategies
