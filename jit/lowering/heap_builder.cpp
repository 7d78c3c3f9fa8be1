#include "jit/lowering/heap_builder.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::lowering {

HeapBuilder::HeapBuilder(llvm::Module& module)
    : IRBuilder(module.getContext()),
      heapPointer(new llvm::GlobalVariable(module, getInt64Ty(), false, llvm::GlobalValue::ExternalLinkage, nullptr)) {}

llvm::Value* HeapBuilder::passesLimit(llvm::Value* lowered) {
  return CreateICmpULT(lowered, loadWord(stateField(offsetof(runtime::InlineState, allocationLimit))));
}

llvm::BasicBlock* HeapBuilder::newBlock(const char* name, llvm::BasicBlock* before) {
  return llvm::BasicBlock::Create(getContext(), name, before->getParent(), before);
}

llvm::BasicBlock* HeapBuilder::splitBefore(llvm::Instruction* first, const char* name) {
  llvm::BasicBlock* head = first->getParent();
  llvm::BasicBlock* rest = head->splitBasicBlock(first, name);
  head->getTerminator()->eraseFromParent();
  SetInsertPoint(head);
  return rest;
}

void HeapBuilder::goOnIf(llvm::Value* condition, const char* name, llvm::BasicBlock* otherwise, llvm::MDNode* weights) {
  llvm::BasicBlock* next = newBlock(name, otherwise);
  CreateCondBr(condition, next, otherwise, weights);
  SetInsertPoint(next);
}

} // namespace funarg::jit::lowering
