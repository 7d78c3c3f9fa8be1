// Which delegate types and which array types share a representation.
#pragma once

#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

/// Types between which the program converts by variance must be one IR type, since .NET makes no new object. Such
/// delegate types are all represented as one that has `object` wherever they differ, and such arrays as `object[]`.
class Variance {
public:
  const Type* representative(const Type* delegate) const;
  bool holdsObjects(const Type* array) const { return objectArrays_.contains(array->erased); }
  /// Whether a delegate or an array of this type may have been made as another.
  bool isConvertedTo(const Type* type) const { return targets_.contains(type->erased); }
  bool isUsed() const { return !targets_.empty(); }
  /// Notes that a `narrow` may be held as a `wide`. Nothing changes until `settle`.
  void relate(const Type* narrow, const Type* wide) { related_.emplace_back(narrow, wide); }
  /// Gives whether anything changed, in which case the program must be lowered again.
  bool settle(Program& program);

private:
  void merge(Program& program, const Type* one, const Type* other);

  std::map<const Type*, const Type*> widened_;
  std::set<const Type*> objectArrays_;
  std::set<const Type*> targets_;
  std::vector<std::pair<const Type*, const Type*>> related_;
};

} // namespace funarg::frontend::csharp
