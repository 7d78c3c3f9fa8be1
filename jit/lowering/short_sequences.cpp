//   if (length is short && the nursery has room) allocate and clear inline; else newSequence(header, length)
#include "jit/lowering/heap_builder.h"

namespace funarg::jit::lowering {

/// Past this, clearing the elements takes longer than calling the runtime.
constexpr uint64_t maxShortBytes = 2048;

void allocateShortSequenceInline(HeapBuilder& builder, llvm::CallInst& call, const runtime::Metadata& metadata) {
  auto* header = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(0));
  if (!header) return; // The optimiser has merged the calls for two types.
  llvm::Value* length = call.getArgOperand(1);
  const runtime::Shape& shape = metadata.shapes[runtime::header::shape(header->getZExtValue())];

  llvm::BasicBlock* slowPath = builder.splitBefore(&call, "new_sequence");
  llvm::BasicBlock* rest = slowPath->splitBasicBlock(call.getNextNode(), "allocated");
  const uint64_t maxLength = maxShortBytes / std::max(shape.stride, 1U);
  builder.goOnIf(builder.CreateICmpULE(length, builder.getInt64(maxLength)), "short", slowPath);
  llvm::Value* roundedUp = builder.CreateAdd(builder.CreateMul(length, builder.getInt64(shape.stride)),
                                             builder.getInt64(shape.fixedBytes + runtime::wordBytes - 1));
  llvm::Value* bytes = builder.CreateAnd(roundedUp, -runtime::wordBytes);
  llvm::Value* lowered = builder.CreateSub(builder.loadWord(builder.heapPointer), bytes);
  builder.goOnIf(builder.CreateNot(builder.passesLimit(lowered)), "fits", slowPath);

  builder.CreateStore(lowered, builder.heapPointer);
  llvm::Value* memory = builder.CreateIntToPtr(lowered, builder.getPtrTy());
  builder.CreateMemSet(memory, builder.getInt8(0), bytes, llvm::Align(runtime::wordBytes));
  builder.CreateStore(header, memory);
  builder.CreateStore(length, builder.CreateConstGEP1_64(builder.getInt8Ty(), memory, shape.lengthOffset));
  llvm::Value* inlined = builder.CreateIntToPtr(lowered, call.getType());
  builder.CreateBr(rest);

  auto* sequence = llvm::PHINode::Create(call.getType(), 2, "", rest->begin());
  call.replaceAllUsesWith(sequence);
  sequence->addIncoming(inlined, builder.GetInsertBlock());
  sequence->addIncoming(&call, slowPath);
}

} // namespace funarg::jit::lowering
