#include "strategies/analysis/graph.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace funarg::strategies {
namespace {

constexpr uint32_t unset = UINT32_MAX;

void appendPostOrder(const Graph& graph, uint32_t root, std::vector<bool>& seen, std::vector<uint32_t>& order) {
  if (seen[root]) return;
  seen[root] = true;
  std::vector<std::pair<uint32_t, size_t>> path{{root, 0}};
  while (!path.empty()) {
    auto& [vertex, nextEdge] = path.back();
    if (nextEdge == graph[vertex].size()) {
      order.push_back(vertex);
      path.pop_back();
    } else if (const uint32_t successor = graph[vertex][nextEdge++]; !seen[successor]) {
      seen[successor] = true;
      path.emplace_back(successor, 0);
    }
  }
}

/// Starts with one colour per label, and splits colours until the vertices of each agree on their successors' colours.
/// Only the predecessors of a recoloured vertex are looked at again, so a long chain is not quadratic.
class Refinement {
public:
  explicit Refinement(const std::vector<LabelledVertex>& vertices)
      : vertices_(vertices), predecessors_(vertices.size()), colour_(vertices.size()), stale_(vertices.size()) {
    std::map<uint64_t, uint32_t> byLabel;
    for (uint32_t index = 0; index < vertices.size(); ++index) {
      const LabelledVertex& vertex = vertices[index];
      colour_[index] = byLabel.try_emplace(vertex.label, byLabel.size()).first->second;
      groupSizes_.resize(byLabel.size());
      ++groupSizes_[colour_[index]];
      for (const uint32_t successor : vertex.sequence) predecessors_[successor].push_back(index);
      for (const uint32_t successor : vertex.set) predecessors_[successor].push_back(index);
    }
    std::iota(stale_.begin(), stale_.end(), 0);
  }

  std::vector<uint32_t> run() {
    while (!stale_.empty()) refine();
    std::vector<uint32_t> firstOfColour(groupSizes_.size(), unset), first(vertices_.size());
    for (uint32_t index = 0; index < vertices_.size(); ++index) {
      if (firstOfColour[colour_[index]] == unset) firstOfColour[colour_[index]] = index;
      first[index] = firstOfColour[colour_[index]];
    }
    return first;
  }

private:
  using Signature = std::vector<uint32_t>;
  using Parts = std::map<Signature, std::vector<uint32_t>>;

  Signature signatureOf(const LabelledVertex& vertex) const {
    Signature signature;
    for (const uint32_t successor : vertex.set) signature.push_back(colour_[successor]);
    std::ranges::sort(signature);
    signature.erase(std::unique(signature.begin(), signature.end()), signature.end());
    signature.push_back(unset);
    for (const uint32_t successor : vertex.sequence) signature.push_back(colour_[successor]);
    return signature;
  }

  void refine() {
    std::ranges::sort(stale_);
    stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
    std::map<uint32_t, Parts> partsByColour;
    for (const uint32_t index : std::exchange(stale_, {}))
      if (groupSizes_[colour_[index]] > 1)
        partsByColour[colour_[index]][signatureOf(vertices_[index])].push_back(index);
    for (const auto& [colour, parts] : partsByColour) split(colour, parts);
  }

  /// A stale vertex has a successor of a new colour, so it differs from every vertex that is not stale.
  void split(uint32_t colour, const Parts& parts) {
    size_t staleCount = 0;
    for (const auto& [signature, part] : parts) staleCount += part.size();
    const auto largest = std::ranges::max_element(parts, {}, [](const auto& entry) { return entry.second.size(); });
    const bool largestStays = staleCount == groupSizes_[colour];
    for (const auto& [signature, part] : parts) {
      if (largestStays && &part == &largest->second) continue;
      for (const uint32_t index : part) {
        colour_[index] = groupSizes_.size();
        stale_.insert(stale_.end(), predecessors_[index].begin(), predecessors_[index].end());
      }
      groupSizes_[colour] -= part.size();
      groupSizes_.push_back(part.size());
    }
  }

  const std::vector<LabelledVertex>& vertices_;
  Graph predecessors_;
  std::vector<uint32_t> colour_;
  std::vector<uint32_t> stale_;
  std::vector<size_t> groupSizes_;
};

} // namespace

std::vector<uint32_t> postOrder(const Graph& graph, uint32_t root) {
  std::vector<bool> seen(graph.size());
  std::vector<uint32_t> order;
  appendPostOrder(graph, root, seen, order);
  return order;
}

// Kosaraju's algorithm: the vertex that finishes last in the reversed graph lies in a component with no way out.
std::vector<uint32_t> findComponents(const Graph& graph) {
  Graph reversed(graph.size());
  for (uint32_t vertex = 0; vertex < graph.size(); ++vertex)
    for (const uint32_t successor : graph[vertex]) reversed[successor].push_back(vertex);
  std::vector<bool> seen(graph.size());
  std::vector<uint32_t> order;
  for (uint32_t vertex = 0; vertex < graph.size(); ++vertex) appendPostOrder(reversed, vertex, seen, order);

  std::vector<uint32_t> component(graph.size());
  seen.assign(graph.size(), false);
  uint32_t count = 0;
  for (auto root = order.rbegin(); root != order.rend(); ++root) {
    std::vector<uint32_t> members;
    appendPostOrder(graph, *root, seen, members);
    for (const uint32_t member : members) component[member] = count;
    count += !members.empty();
  }
  return component;
}

std::vector<uint32_t> findEquivalents(const std::vector<LabelledVertex>& vertices) {
  return Refinement(vertices).run();
}

} // namespace funarg::strategies
