#include "frontend/csharp/instantiation/instances.h"

#include "frontend/csharp/limits.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {

ir::FuncId Instances::request(const InstanceKey& key, ir::Function header, std::function<ir::Block()> makeBody) {
  ir::FuncId& id = functions_[key];
  if (id) return id;
  count(key.use);
  id = module_.functions.add(std::move(header));
  jobs_.push_back({blame_, [this, id, makeBody = std::move(makeBody)] {
                     current_ = id;
                     module_.functions[id].body = makeBody();
                   }});
  return id;
}

void Instances::count(const FunctionUse& use) {
  if (!use.typeArguments.empty() || (use.owner && !use.owner->arguments.empty()))
    instantiationLimit.check(++count_, blame_);
}

/// Lowering can add classes, and dispatching on those can call for more to be lowered.
void Instances::finish(llvm::function_ref<size_t()> version, llvm::function_ref<void()> fillTables) {
  size_t known = 0;
  while (true) {
    for (; !jobs_.empty(); jobs_.pop_front()) {
      blame_ = jobs_.front().requestedAt;
      hasDispatched_ = false;
      jobs_.front().run();
      if (hasDispatched_) dispatchers_.push_back(std::move(jobs_.front()));
    }
    fillTables();
    if (!jobs_.empty()) continue;
    if (std::exchange(known, version()) == version()) return;
    llvm::move(std::exchange(dispatchers_, {}), std::back_inserter(jobs_));
  }
}

} // namespace funarg::frontend::csharp
