// The closure record and the code behind a method group.
//   before: account.deposit
//   after:  @bind deposit_group Closure_deposit(account)
//           fn deposit_group(closure, n) { deposit(closure.self, n) }
// All groups of one function with one tag share their code, which is how they come to compare equal.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// The code of some function values of one type.
struct Code {
  ir::FuncId function;
  ir::TypeId closureType;
  ir::TypeId valueType;
  /// The closure's field that tells these values apart. With none they are all equal.
  std::optional<uint32_t> comparedField;
  int32_t tag = 0;
};

/// Adds the code for groups of `method`. Its parameters must be final, though its body need not be.
Code addMethodGroupCode(ir::Module& module, ir::FuncId method, bool hasReceiver, ir::RecordForm form);

} // namespace funarg::strategies
