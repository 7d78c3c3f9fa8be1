// A closure conversion as a plugin. It copies captures as `flat` does, unless a link would replace many of them.
//   before: fn outer(a, b, c) { x => y => a + b + c + x + y }
//   after:  the innermost closure is [ code | link | x ], and its link leads to its maker, [ code | a | b | c ]
#include "strategies/conversion/cells.h"
#include "strategies/conversion/plan.h"
#include "strategies/plugin.h"

namespace {

using namespace funarg::ir;
using namespace funarg::strategies;

constexpr Option leastLinked{"least", 3, "how many captures a link must replace"};

void convertHybrid(Module& module, Journal& journal, const Settings& settings) {
  const ScopeTree tree(module);
  freezeCaptures(module, tree, journal);
  ClosurePlan plan;
  for (const VarId lambda : tree.lambdas()) {
    const VarId maker = tree.ownerOf(lambda);
    const std::vector<VarId>& captures = tree.lambda(lambda).captures;
    std::vector<VarId> own, outer;
    for (const VarId var : captures) (tree.ownerOf(var) == maker || var == maker ? own : outer).push_back(var);

    if (outer.empty() || outer.size() < settings[leastLinked]) {
      addClosure(plan, module, tree, lambda, captures);
    } else {
      addClosure(plan, module, tree, lambda, own, plan.lambdas.at(maker).closure);
      journal.record(tree.lambda(lambda).stmt->where, LinkedToMaker{namesOf(module, outer)});
    }
  }
  rewriteClosures(module, tree, plan, journal);
}

} // namespace

FUNARG_PLUGIN(plugin) {
  plugin.passes.push_back({.name = "hybrid",
                           .description = "copy captures, or link to the maker where that replaces many",
                           .stage = Stage::Conversion,
                           .run = convertHybrid,
                           .options = {leastLinked}});
  plugin.strategies.push_back({"hybrid", "flat closures that link when they would be wide", {"hybrid"}});
}
