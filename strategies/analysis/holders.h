// The types that flow analysis follows.
#pragma once

#include "ir/module.h"

#include <set>

namespace funarg::strategies {

/// Tells the types whose values can decide where an indirect call goes, and those that contain one at any depth:
/// functions, closure records, `Object`, and the records and arrays that are made with more than one class. A hierarchy
/// of records counts as one type.
class FunctionHolders {
public:
  /// While classes are being copied, a type that is made with just one may come to be made with more.
  explicit FunctionHolders(const ir::Module& module, bool classesAreCopied = false);

  /// Says that an object of this type is made with this class.
  void addClass(const ir::TypeTable& types, ir::TypeId type, ir::ClassId made);

  bool contains(ir::TypeId type) const { return type.index < holds_.size() && holds_[type.index]; }
  /// Whether another record extends this one.
  bool isExtended(ir::TypeId type) const { return extended_.contains(type); }
  /// The classes that objects of this type, or of one that extends it, are made with anywhere in the program.
  const std::set<ir::ClassId>& classesOf(ir::TypeId type) const { return classes_[type.index]; }

private:
  std::vector<bool> holds_;
  std::set<ir::TypeId> extended_;
  std::vector<std::set<ir::ClassId>> classes_;
};

} // namespace funarg::strategies
