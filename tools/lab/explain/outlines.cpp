// Explains C# that does not run. Captures follow from scopes alone, so the conversion can plan an outline of it.
#include "tools/lab/explain/evidence.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::lab {
namespace {

using frontend::Caveat;

std::string wordsFor(const Caveat& caveat) {
  switch (caveat.kind) {
  case Caveat::Kind::IsExpressionTree:
    return "it is an expression tree, which is built anew each time and is no delegate";
  case Caveat::Kind::MayBeExpressionTree:
    return "the type that it is converted to is unknown; if that is an expression tree, it is built anew each time";
  case Caveat::Kind::UsesUndeclaredName:
    return "`" + caveat.name +
           "` is not declared here; if it is a variable or a member of `this`, that is captured too";
  }
  llvm_unreachable("every caveat has words");
}

void addCaveats(const frontend::Outline& outline, Outlined& outlined) {
  std::set<ir::Origin> trees;
  for (const Caveat& caveat : outline.caveats) {
    const auto found = outlined.items.find({caveat.function, ir::ObjectKind::Closure});
    if (found == outlined.items.end()) continue;
    Item& item = found->second;
    if (std::string words = wordsFor(caveat); !llvm::is_contained(item.caveats, words))
      item.caveats.push_back(std::move(words));
    if (caveat.kind != Caveat::Kind::MayBeExpressionTree) std::erase_if(item.advice, std::not_fn(&Advice::isWarning));
    if (caveat.kind == Caveat::Kind::IsExpressionTree) trees.insert(caveat.function);
  }
  std::erase_if(outlined.journal.decisions,
                [&](const strategies::Decision& each) { return trees.contains(each.subject); });
}

bool isSourceFunction(const Item& item) { return item.kind <= ItemKind::MethodGroup; }

} // namespace

Outlined explainOutline(const ir::Sources& files, const frontend::Outline& outline, const strategies::Pass& conversion,
                        ir::Layout layout, frontend::Refactorer& refactorer) {
  Outlined outlined{.journal = {.currentPass = conversion.name}};
  ir::Module converted = outline.module;
  conversion.run(converted, outlined.journal, conversion.settings);
  const ir::ScopeTree scopes(outline.module);
  const jit::RunResult noRun;
  const Evidence evidence{Language::CSharp, layout,           files, outline.module, scopes, converted,
                          converted,        outlined.journal, noRun, outline.unsized};
  outlined.items = findItems(evidence);
  addAdvice(evidence, &refactorer, outlined.items);
  addCaveats(outline, outlined);
  return outlined;
}

void addUnreached(Outlined outlined, Items& items, strategies::Journal& journal) {
  std::set<ir::SourceLoc> known;
  for (const auto& [site, item] : items)
    if (item.kind != ItemKind::Data) known.insert(site.where);
  // The two modules number their origins apart, so those of the outline go by position.
  std::set<ir::Origin> added;
  const auto add = [&](ir::Site site) {
    Item item = outlined.items.at(site);
    item.isReached = false;
    items.try_emplace({site.where.position(), site.kind}, std::move(item));
    added.insert(site.where);
  };
  for (const auto& [site, item] : outlined.items) {
    if (!isSourceFunction(item) || known.contains(site.where)) continue;
    add(site);
    for (const Capture& capture : item.captures)
      if (const ir::Site environment{capture.environment, ir::ObjectKind::Environment};
          outlined.items.contains(environment) && !known.contains(capture.environment))
        add(environment);
  }
  for (const strategies::Decision& decision : outlined.journal.decisions)
    if (added.contains(decision.subject))
      journal.decisions.push_back({decision.pass, decision.subject.position(), decision.verdict});
}

} // namespace funarg::lab
