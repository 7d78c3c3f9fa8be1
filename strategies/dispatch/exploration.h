// Finds the code that can run, while `specialize` makes the copies of it.
#pragma once

#include "ir/module.h"

#include <unordered_map>

namespace funarg::strategies {

/// Supplies the program as the exploration reaches it.
class Unfolding {
public:
  /// Puts the program's functions and classes aside, and gives the copy of its entry function.
  virtual ir::FuncId begin() = 0;
  /// Makes a statement of `function` name copies in place of the original function or class.
  virtual void redirect(ir::Stmt& stmt, ir::FuncId function) = 0;
  /// The method of a copied class, or none if its original has none.
  virtual ir::FuncId methodOf(ir::ClassId copy, ir::SelectorId selector) = 0;
  virtual ir::ClassId originalOf(ir::ClassId copy) const = 0;

protected:
  ~Unfolding() = default;
};

/// For each block that can be entered, how many of its statements can be reached.
using ReachedBlocks = std::unordered_map<const ir::Block*, size_t>;

ReachedBlocks explore(ir::Module& module, Unfolding& unfolding);

} // namespace funarg::strategies
