// Writes the code that works on the heap with no call to the runtime.
#pragma once

#include "jit/codegen/markers.h"
#include "jit/runtime/image.h"

#include <llvm/IR/IRBuilder.h>

namespace funarg::jit::lowering {

class HeapBuilder : public llvm::IRBuilder<> {
public:
  explicit HeapBuilder(llvm::Module& module);

  llvm::Value* loadWord(llvm::Value* address) { return CreateLoad(getInt64Ty(), address); }
  /// The address of the `runtime::InlineState` field at `offset`.
  llvm::Value* stateField(size_t offset) { return codegen::inlineStateField(*this, offset); }
  /// Whether a heap pointer has moved so far down that a collection is due.
  llvm::Value* passesLimit(llvm::Value* lowered);

  llvm::BasicBlock* newBlock(const char* name, llvm::BasicBlock* before);
  /// Moves `first` and what follows to a new block, and continues at the open end of the old one.
  llvm::BasicBlock* splitBefore(llvm::Instruction* first, const char* name);
  /// Continues in a new block if `condition` holds, and else goes to `otherwise`.
  void goOnIf(llvm::Value* condition, const char* name, llvm::BasicBlock* otherwise, llvm::MDNode* weights = nullptr);

  llvm::GlobalVariable* heapPointer;
};

void addWriteBarrier(HeapBuilder& builder, llvm::StoreInst& store, const runtime::Metadata& metadata);

/// For a counted module. Emits the allocation before `marker`, and gives the block's address as an integer.
llvm::Value* allocateFromFreeList(HeapBuilder& builder, llvm::CallInst& marker, uint64_t bytes);

/// Puts a fast path before a call of `runtime::newSequence`.
void allocateShortSequenceInline(HeapBuilder& builder, llvm::CallInst& call, const runtime::Metadata& metadata);

} // namespace funarg::jit::lowering
