// The graph algorithms behind the analyses.
#include "strategies/analysis/graph.h"

#include <gmock/gmock.h>

namespace funarg::strategies {
namespace {

using testing::ElementsAre;

TEST(Graph, ComponentsAreNumberedFromTheLeaves) {
  EXPECT_THAT(findComponents({{1}, {2}, {1, 3}, {}}), ElementsAre(2, 1, 1, 0));
}

TEST(Graph, PostOrderSkipsWhatTheRootCannotReach) {
  EXPECT_THAT(postOrder({{2}, {0}, {3}, {0}}, 0), ElementsAre(3, 2, 0));
}

TEST(Graph, ACycleEqualsItsUnrolling) {
  EXPECT_THAT(findEquivalents({{7, {0}}, {7, {2}}, {7, {1}}, {8, {3}}}), ElementsAre(0, 0, 0, 3));
}

TEST(Graph, ADifferenceAtTheEndOfAChainSplitsAllOfIt) {
  EXPECT_THAT(findEquivalents({{1, {1}}, {1, {2}}, {2}, {1, {4}}, {1, {5}}, {3}}), ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST(Graph, SetsIgnoreOrderAndRepetitionButSequencesDoNot) {
  EXPECT_THAT(findEquivalents({{1}, {2}, {3, {}, {0, 1}}, {3, {}, {1, 0, 1}}, {4, {0, 1}}, {4, {1, 0}}}),
              ElementsAre(0, 1, 2, 2, 4, 5));
}

} // namespace
} // namespace funarg::strategies
