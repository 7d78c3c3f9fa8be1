// Which uses of a reference come after a check that it is not null.
#pragma once

#include "ir/module.h"

#include <unordered_set>

namespace funarg::strategies {

/// A check is a `CheckNotNull`, a branch on `IsNull` or `IsInstance`, or a call of a function that returns only if the
/// argument is not null.
class NullChecks {
public:
  explicit NullChecks(const ir::Module& module);

  /// Adds the checked operands of `body`, which may be a copy but names the functions of the analysed module.
  void findCheckedOperands(const ir::Block& body, std::unordered_set<const ir::Atom*>& checked) const;

private:
  class Scan;

  std::vector<std::vector<bool>> checksParam_; ///< By function. Empty until it has been analysed.
};

} // namespace funarg::strategies
