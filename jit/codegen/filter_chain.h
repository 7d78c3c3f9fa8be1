// The filters of the `Try`s that are under way, as a list of objects in their frames, innermost first.
//
//   link: | header | the filter's code | previous link | what the filter captures... |
#pragma once

#include "jit/codegen/markers.h"

namespace funarg::jit::codegen {

class FilterChain {
public:
  static constexpr uint32_t codeOffset = 8, previousOffset = 16;

  FilterChain(llvm::Module& target, ir::FuncId entry);

  /// (link, exception) -> bool
  llvm::FunctionType* filterType() const { return filterType_; }
  /// Holds the innermost link, or null. It is a root.
  llvm::GlobalVariable* head() const { return head_; }
  /// Holds an exception from its `Throw` to its handler. Nothing collects in between, so it is no root.
  llvm::GlobalVariable* thrown() const { return thrown_; }
  /// (exception) -> bool: does what `ir::Search` says.
  llvm::Function* search() const { return search_; }

private:
  void defineSearch();

  llvm::FunctionType* filterType_;
  llvm::GlobalVariable *head_, *thrown_;
  llvm::Function* search_;
};

} // namespace funarg::jit::codegen
