// What a conversion decides: which records there are, what each holds, and how each function value is made.
#pragma once

#include "ir/scopes.h"
#include "strategies/decisions.h"

#include <unordered_set>

namespace funarg::strategies {

using RecordId = ir::Id<struct RecordTag>;

/// A closure or an environment:  [ link | variables... | cached delegates... ]
struct RecordPlan {
  std::string name;
  ir::ObjectKind kind;
  RecordId link;                    ///< The record that it points to, if any.
  std::vector<ir::VarId> variables; ///< It holds a copy of each, or the variable itself if `homes` says so.
  std::vector<ir::VarId> cachedLambdas;
  ir::Placement placement = ir::Placement::Heap;
  bool isSingleton = false; ///< Made on first use, once per program.
  /// If a closure holds no code, each use of its lambda as a value makes a method group with it as the receiver.
  bool holdsCode = true;
};

enum class Caching : uint8_t { None, PerProgram, InTarget };

/// A lambda that becomes a function value where it stands. Its code takes the closure first.
struct ValuePlan {
  RecordId closure;
  Caching caching = Caching::None;
};

/// A local function that becomes a plain function, and a method group wherever it is used as a value.
/// It takes these before its own parameters. One that is used as a value takes at most one of them.
struct MethodPlan {
  RecordId target;
  ir::VarId receiver; ///< If it is a lambda with a closure, the method may use all that this holds.
  std::vector<RecordId> stackEnvironments;
  bool isCached = false; ///< Whether its method groups share one delegate.
};

enum class FunctionValues : uint8_t {
  /// A lambda's variable holds its record, so calls to it are direct. Equality compares `Lambda::identity`.
  Closures,
  /// Each holds at most a target, which is what equality compares. Calls go through the code pointer, as in .NET.
  Delegates,
};

struct ClosurePlan {
  FunctionValues values = FunctionValues::Closures;
  ir::Table<RecordId, RecordPlan> records;
  std::unordered_map<ir::VarId, ValuePlan> lambdas;
  std::unordered_map<ir::VarId, MethodPlan> methods;
  /// The record that is made on entering a scope.
  std::unordered_map<ir::ScopeId, RecordId> environments;
  /// The variables that live in an environment and nowhere else. Any other captured variable must be immutable.
  std::unordered_map<ir::VarId, RecordId> homes;
  /// Variables that nothing reads. A delegate that would go straight into one is not made, unless it is cached.
  std::unordered_set<ir::VarId> unread;
  bool cachesStaticMethodGroups = false;
};

/// Plans `lambda` as a closure that holds copies of `variables`, and reaches its other captures through `link`. It also
/// gives the closure what the program needs to compare it.
void addClosure(ClosurePlan& plan, const ir::Module& module, const ir::ScopeTree& tree, ir::VarId lambda,
                std::vector<ir::VarId> variables, RecordId link = {});

/// The name of the function that a lambda becomes.
std::string codeName(const ir::Module& module, const ir::ScopeTree& tree, ir::VarId lambda);

/// Carries out `plan`, after which `tree` is no longer good. It records for `explain` where each capture is stored.
void rewriteClosures(ir::Module& module, const ir::ScopeTree& tree, const ClosurePlan& plan, Journal& journal);

} // namespace funarg::strategies
