//   heapPointer -= bytes; block = list; if (block) list = *block; else block = allocateBlock(bytes)
#include "jit/lowering/heap_builder.h"

namespace funarg::jit::lowering {

llvm::Value* allocateFromFreeList(HeapBuilder& builder, llvm::CallInst& marker, uint64_t bytes) {
  const auto allocateSlowly = [&] {
    return builder.CreatePtrToInt(codegen::emitBuiltin(builder, runtime::allocateBlock, builder.getInt64(bytes)),
                                  builder.getInt64Ty());
  };
  builder.SetInsertPoint(&marker);
  builder.CreateStore(builder.CreateSub(builder.loadWord(builder.heapPointer), builder.getInt64(bytes)),
                      builder.heapPointer);
  if (bytes > runtime::counted::maxListedBytes) return allocateSlowly();

  llvm::BasicBlock* rest = builder.splitBefore(&marker, "allocated");
  llvm::BasicBlock *slowPath = builder.newBlock("refill", rest), *fastPath = builder.newBlock("pop", rest);
  llvm::Value* list = builder.stateField(offsetof(runtime::InlineState, freeLists) + bytes);
  llvm::Value* first = builder.loadWord(list);
  builder.CreateCondBr(builder.CreateIsNull(first), slowPath, fastPath, codegen::rarely(builder.getContext()));
  auto* block = llvm::PHINode::Create(builder.getInt64Ty(), 2, "", rest->begin());

  builder.SetInsertPoint(fastPath);
  builder.CreateStore(builder.loadWord(builder.CreateIntToPtr(first, builder.getPtrTy())), list);
  block->addIncoming(first, fastPath);
  builder.CreateBr(rest);
  builder.SetInsertPoint(slowPath);
  block->addIncoming(allocateSlowly(), slowPath);
  builder.CreateBr(rest);
  builder.SetInsertPoint(&marker);
  return block;
}

} // namespace funarg::jit::lowering
