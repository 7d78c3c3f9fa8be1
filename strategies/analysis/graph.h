// Algorithms on graphs whose vertices are numbered from 0.
#pragma once

#include <cstdint>
#include <vector>

namespace funarg::strategies {

/// Each vertex's successors.
using Graph = std::vector<std::vector<uint32_t>>;

/// Numbers the strongly connected components so that no edge leads to a higher number, and gives each vertex's.
std::vector<uint32_t> findComponents(const Graph& graph);

/// The vertices that `root` reaches, each after its successors except where they lie on a cycle.
std::vector<uint32_t> postOrder(const Graph& graph, uint32_t root);

struct LabelledVertex {
  uint64_t label = 0;
  std::vector<uint32_t> sequence; ///< Successors that are compared by position.
  std::vector<uint32_t> set;      ///< Successors that are compared without regard to order or repetition.
};

/// Groups the vertices that unfold to the same, possibly infinite, tree, and gives each the first one of its group.
std::vector<uint32_t> findEquivalents(const std::vector<LabelledVertex>& vertices);

} // namespace funarg::strategies
