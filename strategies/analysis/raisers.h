// Which code a `Try` can notice: that which may reach a `Throw` or a `Search`.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// Analyses a converted module. An indirect call may reach any function of its type, or any method for its selector.
class Raisers {
public:
  explicit Raisers(const ir::Module& module);

  bool mayRaise(ir::FuncId function) const { return raises_[function.index]; }
  /// The block may be new, but what it calls must have been in the module.
  bool mayRaise(const ir::Block& block) const;
  /// By itself, apart from its blocks.
  bool mayRaise(const ir::Stmt& stmt) const;

private:
  // The vertices are the functions, the types, the selectors, and one for raising itself.
  uint32_t vertexOf(ir::TypeId type) const { return firstType_ + type.index; }
  uint32_t vertexOf(ir::SelectorId selector) const { return firstSelector_ + selector.index; }
  std::optional<uint32_t> calledBy(const ir::Stmt& stmt) const;
  std::vector<uint32_t> calledBy(const ir::Block& block) const;

  const ir::Module& module_;
  uint32_t firstType_, firstSelector_, raising_;
  std::vector<bool> raises_;
};

} // namespace funarg::strategies
