// What an explanation is drawn from: the IR, the passes' decisions and the counts. Origins tie them together.
#pragma once

#include "frontend/refactoring.h"
#include "ir/scopes.h"
#include "tools/lab/explain/explanation.h"

namespace funarg::lab {

struct Evidence {
  Language language;
  ir::Layout layout;
  const ir::Sources& files;
  const ir::Module& source; ///< As the front end left it.
  const ir::ScopeTree& scopes;
  const ir::Module& converted; ///< Straight after the conversion, while records still look like the source.
  const ir::Module& final;
  const strategies::Journal& journal;
  const jit::RunResult& run;
  const std::set<ir::TypeId>& unsized; ///< As in `frontend::Outline`.
};

/// By origin, and the kind of object that each would make there.
using Items = std::map<ir::Site, Item>;

/// Calls `visit` on each statement that makes a closure, an environment or a cell.
void forEachRecord(const ir::Module& module,
                   llvm::function_ref<void(const ir::Function&, const ir::Stmt&, const ir::RecordType&)> visit);
/// The variables that share a field of a state machine.
struct SavedVariables {
  std::string names;      ///< "a", or "a or b".
  ir::SourceLoc usedUpAt; ///< The first suspension across which the field is held and after which it is not read.
};
SavedVariables variablesIn(const Evidence& evidence, const ir::RecordType& machine, uint32_t field);

/// What the source calls a function of the IR.
std::string titleOf(const Evidence& evidence, const ir::Function& function);

Items findItems(const Evidence& evidence);
/// What `conversion` would make of an outline, with no counts.
struct Outlined {
  Items items;
  strategies::Journal journal;
};
Outlined explainOutline(const ir::Sources& files, const frontend::Outline& outline, const strategies::Pass& conversion,
                        ir::Layout layout, frontend::Refactorer& refactorer);
/// Adds the functions of `outlined` that the running program lacks, with their environments and their decisions.
void addUnreached(Outlined outlined, Items& items, strategies::Journal& journal);

/// C# needs a `refactorer`, and gets only the advice that this has edits for.
void addAdvice(const Evidence& evidence, frontend::Refactorer* refactorer, Items& items);
std::vector<HiddenReference> findHiddenReferences(const Evidence& evidence, const Items& items);
std::vector<Cycle> findCycles(const Evidence& evidence, const Items& items);

} // namespace funarg::lab
