// The functions that a program uses, one for each list of type arguments, and the queue of those that have no body yet.
#pragma once

#include "frontend/csharp/model/symbols.h"
#include "ir/module.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <deque>
#include <functional>

namespace funarg::frontend::csharp {

/// Tells instances apart: a function, or a helper with the types that it is for.
struct InstanceKey {
  std::string name;
  FunctionUse use;
  Types types;

  friend auto operator<=>(const InstanceKey&, const InstanceKey&) = default;
};

class Instances {
public:
  /// `blame` is where a passed limit is reported. While a body is made, it is set to where that was first asked for.
  Instances(ir::Module& module, SourceLoc& blame) : module_(module), blame_(blame) {}

  /// The function for `key`. The first request adds it as `header`, and queues `makeBody`.
  ir::FuncId request(const InstanceKey& key, ir::Function header, std::function<ir::Block()> makeBody);
  /// The function whose body is being made.
  ir::FuncId current() const { return current_; }
  /// Holds a generic function to the limit on instantiations.
  void count(const FunctionUse& use);
  /// Says that the body being made lists the program's classes or delegates, so it must be made again if they grow.
  void noteDispatch() { hasDispatched_ = true; }
  /// Makes bodies until none is waiting. `version` grows with what bodies list, and `fillTables` asks for the virtual
  /// methods that are needed so far.
  void finish(llvm::function_ref<size_t()> version, llvm::function_ref<void()> fillTables);

private:
  struct Job {
    SourceLoc requestedAt;
    std::function<void()> run;
  };

  ir::Module& module_;

  SourceLoc& blame_;
  std::map<InstanceKey, ir::FuncId> functions_;
  size_t count_ = 0;
  ir::FuncId current_;
  std::deque<Job> jobs_;
  bool hasDispatched_ = false;
  std::vector<Job> dispatchers_;
};

} // namespace funarg::frontend::csharp
