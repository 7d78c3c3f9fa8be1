// Keeps the flag that says whether the running code is within a `Focus`. A function sets it on entry, and every call
// puts it back when it returns, so tail calls stay tail calls.
#pragma once

#include "jit/jit.h"

#include <llvm/IR/IRBuilder.h>

namespace funarg::jit::codegen {

class FocusGate {
public:
  FocusGate(const Focus& focus, llvm::Module& target);

  /// At the start of a run.
  void reset(llvm::IRBuilderBase& builder) const;
  /// At the start of `function`.
  void enter(llvm::IRBuilderBase& builder, ir::FuncId function) const;
  /// 1 within the focus and 0 outside it, as a word.
  llvm::Value* load(llvm::IRBuilderBase& builder) const { return builder.CreateLoad(builder.getInt64Ty(), isOpen_); }
  void store(llvm::IRBuilderBase& builder, llvm::Value* isOpen) const { builder.CreateStore(isOpen, isOpen_); }

private:
  const Focus& focus_;
  llvm::GlobalVariable* isOpen_;
  std::vector<llvm::GlobalVariable*> wasStartedWithin_; ///< One for each machine.
};

} // namespace funarg::jit::codegen
