// What an explanation is drawn from. All of it is IR, remarks and counts, so a plugin's strategy is explained as well
// as a built-in one. Source positions tie the stages together, and fields keep the names of their variables.
#pragma once

#include "ir/scopes.h"
#include "tools/funarg/explain/explanation.h"

namespace funarg::tools {

/// The name of the field in which a closure holds the closure of its maker.
inline constexpr llvm::StringLiteral makerLinkName = "parent";

struct Evidence {
  Language language;
  ir::Layout layout;
  const ir::Module& source; ///< As the front end left it.
  const ir::ScopeTree& scopes;
  const ir::Module& converted; ///< Straight after the conversion, while records still look like the source.
  const ir::Module& final;
  const jit::RunResult& run;
};

/// By position, and the kind of object that each would make there.
using Items = std::map<ir::Site, Item>;

/// Calls `visit` on each statement that makes a closure, an environment or a cell.
void forEachRecord(const ir::Module& module,
                   llvm::function_ref<void(const ir::Function&, const ir::Stmt&, const ir::RecordType&)> visit);
/// From where each closure is made to where its code is declared. For a local function these may be far apart.
std::map<ir::SourceLoc, ir::SourceLoc> locateClosureCode(const ir::Module& module);

Items findItems(const Evidence& evidence);
void addAdvice(const Evidence& evidence, Items& items);
std::vector<HiddenReference> findHiddenReferences(const Evidence& evidence, const Items& items);

} // namespace funarg::tools
