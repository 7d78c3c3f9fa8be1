// Which delegate types share a representation.
#pragma once

#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

/// Delegate types between which the program converts by variance must be one IR type, since .NET makes no new object.
/// They are all represented as one type that has `object` wherever they differ.
class Variance {
public:
  const Type* representative(const Type* delegate) const;
  /// Whether a value of this type may have been made as another.
  bool isConvertedTo(const Type* delegate) const { return targets_.contains(delegate->erased); }
  void noteTarget(const Type* delegate) { hasNews_ |= targets_.insert(delegate->erased).second; }
  /// Whether one method is made into delegates of two types that are both represented like this one. They are unequal
  /// on .NET, and nothing here tells them apart.
  bool confusesDelegatesOf(const Type* delegate) const;
  void noteDelegate(const Function& method, const Type* delegate);
  /// Notes a conversion. Nothing changes until `settle`.
  void relate(const Type* a, const Type* b) { related_.emplace_back(a, b); }
  /// Gives whether anything changed, in which case the program must be lowered again.
  bool settle(Program& program);

private:
  std::map<const Type*, const Type*> widened_;
  std::set<const Type*> targets_;
  std::map<const Function*, std::set<const Type*>> delegateTypes_;
  bool hasNews_ = false;
  std::vector<std::pair<const Type*, const Type*>> related_;
};

} // namespace funarg::frontend::csharp
