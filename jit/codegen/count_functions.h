// The functions with which a counted module retains, releases and frees. LLVM inlines the first two where that pays,
// and folds them away where it knows the object to be new, static or on the stack.
#pragma once

#include "jit/codegen/alias_tags.h"
#include "jit/runtime/image.h"

#include <llvm/IR/IRBuilder.h>

namespace funarg::jit::codegen {

class CountFunctions {
public:
  CountFunctions(llvm::Module& target, AliasTags& aliasTags, ir::FuncId entry);

  /// Each takes any reference, or null.
  llvm::Function* retain() const { return retain_; }
  llvm::Function* release() const { return release_; }
  /// Once all shapes are known.
  void define(llvm::ArrayRef<runtime::Shape> shapes);

private:
  class FreeEmitter;

  llvm::Function* declare(const char* name, ir::FuncId entry);
  llvm::BasicBlock* newBlock(const char* name);
  /// Goes on if `condition` holds, and otherwise to `otherwise`.
  void goOnIf(llvm::Value* condition, const char* name, llvm::BasicBlock* otherwise);
  /// Goes to `ifNull` instead if there is no object.
  llvm::Value* loadCount(llvm::Value* object, llvm::BasicBlock* ifNull);
  void storeCount(llvm::Value* object, llvm::Value* count);
  /// Takes one count of `object` and goes to `done`. Goes on, with the count, only if that is its last.
  llvm::Value* dropUnlessLast(llvm::Value* object, llvm::BasicBlock* done);
  /// Starts the function, and gives a block that returns.
  llvm::BasicBlock* begin(llvm::Function* function);

  llvm::Module& target_;
  llvm::IRBuilder<> builder_;
  llvm::MDNode* countTag_;
  llvm::Function *retain_, *release_, *free_;
};

} // namespace funarg::jit::codegen
