// The members that the patterns of one `is` or `switch` read. As in the C# compiler, each is read at most once, by the
// first test that needs it, so that a getter's effects and allocations happen once.
#pragma once

#include "frontend/csharp/binding/tree_builder.h"

namespace funarg::frontend::csharp {

class PatternReads {
public:
  /// The value that is matched, or a part of it.
  struct Subject {
    Expr* value;
    size_t path = 0; ///< Equal for subjects that are reached through the same members.
  };

  /// What a read shares with later ones is kept in variables of `function`.
  PatternReads(TreeBuilder& tree, Function& function) : tree_(tree), function_(function) {}

  /// `read`, which takes the member `name` from `owner`, or else its result if an earlier test has run it.
  Subject member(const Subject& owner, const std::string& name, Expr* read);

  /// These must run before the first test. They are complete once all the patterns are bound.
  const Exprs& resets() const { return resets_; }

private:
  struct Member {
    size_t path;
    Expr* firstRead;
    Variable* value = nullptr; ///< Null while there is only one read, as is the next.
    Variable* isRead = nullptr;
  };

  Variable* newVariable(const Type* type);
  Expr* readOnce(const Member& member, Expr* read);

  TreeBuilder& tree_;
  Function& function_;
  std::map<std::tuple<size_t, const Type*, std::string>, Member> members_;
  Exprs resets_;
};

} // namespace funarg::frontend::csharp
