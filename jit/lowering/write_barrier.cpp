//   if (slot is old && value is young && *slot is not young) remember(slot)
// A slot that already holds a young object has been remembered.
#include "jit/codegen/markers.h"
#include "jit/lowering/heap_builder.h"

namespace funarg::jit::lowering {
namespace {

using runtime::InlineState;

/// Sets the slot's bit in its card's mask, and lists the card if that is its first. There is no call to spill for.
void remember(HeapBuilder& builder, llvm::Value* slot, llvm::BasicBlock* rest) {
  llvm::Type* word = builder.getInt64Ty();
  llvm::Value* masks = builder.CreateLoad(builder.getPtrTy(), builder.stateField(offsetof(InlineState, cardMasks)));
  llvm::Value* card = builder.CreateLShr(slot, runtime::cardShift);
  llvm::Value* maskAddress = builder.CreateGEP(word, masks, card);
  llvm::Value* mask = builder.loadWord(maskAddress);
  llvm::Value* position = builder.CreateAnd(builder.CreateLShr(slot, llvm::Log2_64(runtime::wordBytes)), 63);
  builder.CreateStore(builder.CreateOr(mask, builder.CreateShl(builder.getInt64(1), position)), maskAddress);

  builder.goOnIf(builder.CreateIsNull(mask), "dirty_card", rest);
  llvm::Value* endField = builder.stateField(offsetof(InlineState, dirtyCardsEnd));
  llvm::Value* end = builder.CreateLoad(builder.getPtrTy(), endField);
  builder.CreateStore(card, end);
  builder.CreateStore(builder.CreateConstGEP1_64(word, end, 1), endField);
  builder.CreateBr(rest);
}

} // namespace

void addWriteBarrier(HeapBuilder& builder, llvm::StoreInst& store, const runtime::Metadata& metadata) {
  llvm::BasicBlock* plain = builder.splitBefore(&store, "store");
  llvm::BasicBlock* rest = plain->splitBasicBlock(store.getNextNode(), "stored");
  llvm::Value* young = builder.loadWord(builder.stateField(offsetof(InlineState, youngStart)));
  const auto addressOf = [&](llvm::Value* pointer) { return builder.CreatePtrToInt(pointer, builder.getInt64Ty()); };
  llvm::Value* slot = addressOf(store.getPointerOperand());
  builder.goOnIf(builder.CreateICmpULT(slot, young), "old_slot", plain);
  builder.goOnIf(builder.CreateICmpUGE(addressOf(store.getValueOperand()), young), "young_value", plain);
  builder.goOnIf(builder.CreateICmpULT(builder.loadWord(store.getPointerOperand()), young), "remember", plain,
                 codegen::rarely(builder.getContext()));
  if (metadata.hasAddressedRoots) { // A global has no card, and needs none.
    llvm::Value* old = builder.loadWord(builder.stateField(offsetof(InlineState, oldStart)));
    builder.goOnIf(builder.CreateICmpUGE(slot, old), "heap_slot", plain);
  }
  builder.Insert(store.clone()); // First, so that a store to a static object faults before it has a card.
  remember(builder, slot, rest);
}

} // namespace funarg::jit::lowering
