// Finds the functions that must tell their callers whether they threw.
//
// A function gives that flag, as its last result, if an exception may leave it and a `Try` with a filter may be under
// way around it. Anywhere else a `Throw` ends the program, so no other function changes.
#pragma once

#include "jit/codegen/survey.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/IntEqClasses.h>

namespace funarg::jit::codegen {

class ThrowPaths {
public:
  ThrowPaths(const ir::Module& module, const Survey& survey);

  /// Whether it may be called while a `Try` with a filter is under way.
  bool isGuarded(ir::FuncId function) const { return has(guarded_, nodeOf(function)); }
  /// Of a function, the methods for a selector, or the values of a function type.
  template <class Callee> bool givesFlag(Callee callee) const {
    return has(guarded_, nodeOf(callee)) && has(throwing_, nodeOf(callee));
  }

private:
  class Spread;
  class CallGraph;

  unsigned nodeOf(ir::FuncId function) const { return function.index; }
  unsigned nodeOf(ir::SelectorId selector) const { return firstSelector_ + selector.index; }
  unsigned nodeOf(ir::TypeId functionType) const { return firstType_ + functionType.index; }
  bool has(const llvm::BitVector& groups, unsigned node) const { return !groups.empty() && groups[groups_[node]]; }

  unsigned firstSelector_, firstType_;
  /// The functions that one indirect call can reach need one signature, so they count as one.
  llvm::IntEqClasses groups_;
  llvm::BitVector guarded_, throwing_; ///< By group. Empty if the module has no filter.
};

} // namespace funarg::jit::codegen
