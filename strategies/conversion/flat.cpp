// The `flat` and `linked` conversions, whose closures hold copies of variables.
//   before: fn outer(a) { b => c => a + b + c }
//   flat:   the innermost closure is [ code | a | b ]
//   linked: the innermost closure is [ code | link | b ], and its link leads to its maker, [ code | a ]
// A variable that is captured and assigned lives in a cell, and the cell is what is copied.
// `flat` is safe for space. `linked` is not: a link keeps alive all that the maker captured.
#include "strategies/conversion/cells.h"
#include "strategies/conversion/conversions.h"
#include "strategies/conversion/plan.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::strategies {
namespace {

using namespace ir;

enum class OuterVariables : uint8_t { Copied, Linked };

ClosurePlan planClosures(const Module& module, const ScopeTree& tree, OuterVariables outerVariables, Journal& journal) {
  ClosurePlan plan;
  for (const VarId lambda : tree.lambdas()) {
    const LambdaFacts& facts = tree.lambda(lambda);
    const VarId maker = tree.ownerOf(lambda);
    std::vector<VarId> copied, linked;
    for (const VarId var : facts.captures) {
      const bool isMakersOwn = tree.ownerOf(var) == maker || var == maker;
      (isMakersOwn || outerVariables == OuterVariables::Copied ? copied : linked).push_back(var);
    }
    addClosure(plan, module, tree, lambda, copied, linked.empty() ? RecordId{} : plan.lambdas.at(maker).closure);
    if (!linked.empty()) journal.record(facts.stmt->where, LinkedToMaker{namesOf(module, linked)});
  }
  return plan;
}

void convert(Module& module, OuterVariables outerVariables, Journal& journal) {
  const ScopeTree tree(module);
  freezeCaptures(module, tree, journal);
  rewriteClosures(module, tree, planClosures(module, tree, outerVariables, journal), journal);
}

} // namespace

void convertFlat(Module& module, Journal& journal) { convert(module, OuterVariables::Copied, journal); }
void convertLinked(Module& module, Journal& journal) { convert(module, OuterVariables::Linked, journal); }

} // namespace funarg::strategies
