// Expands allocations, and finds the stores that need a write barrier.
//
// An object is *fresh* from its allocation to the end of the block or the next call that may collect. A fresh object is
// in the nursery or the frame, so stores to it need no barrier. Whatever the collector reads must be written while it
// is fresh; the optimiser may have delayed or deleted such a store, so the missing ones are put back.
#include "jit/codegen/markers.h"
#include "jit/lowering/heap_builder.h"
#include "jit/lowering/lowering.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <deque>

namespace funarg::jit::lowering {
namespace {

using codegen::Marker;
using runtime::wordBytes;

/// Keeps a shared heap check well within the nursery.
constexpr uint64_t maxMergedBytes = 1024;

struct NewObject {
  llvm::CallInst* marker;
  llvm::SmallDenseSet<uint64_t, 8> initialized; ///< Offsets.

  uint64_t operand(unsigned index) const {
    return llvm::cast<llvm::ConstantInt>(marker->getArgOperand(index))->getZExtValue();
  }
  uint64_t bytes() const { return operand(0); }
  uint64_t header() const { return operand(1); }
  uint64_t length() const { return operand(2); }
};

/// Objects that share one heap check, made where the first of them is.
struct Group {
  llvm::SmallVector<NewObject*, 2> objects;
  uint64_t bytes = 0;
};

class Expander {
public:
  Expander(llvm::Module& module, const runtime::Metadata& metadata, bool optimizes)
      : metadata_(metadata), layout_(module.getDataLayout()), builder_(module),
        optimizes_(optimizes && !metadata.isCounted) {}

  llvm::GlobalVariable* heapPointer() const { return builder_.heapPointer; }

  void expand(llvm::Function& function) {
    for (llvm::BasicBlock& block : function) scan(block);
    // Splitting a block moves all that follows, so going backwards keeps the work linear.
    for (const Work& work : llvm::reverse(work_)) std::visit([&](auto* item) { expand(*item); }, work);
    for (NewObject& object : objects_) object.marker->eraseFromParent();
    work_.clear();
    groups_.clear();
    objects_.clear();
  }

private:
  using Work = std::variant<Group*, NewObject*, llvm::CallInst*, llvm::StoreInst*>;
  using FreshObjects = llvm::SmallDenseMap<const llvm::Value*, NewObject*>;

  void scan(llvm::BasicBlock& block) {
    FreshObjects fresh;
    Group* group = nullptr;
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
      if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) scan(*store, fresh);
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || llvm::isa<llvm::IntrinsicInst>(call)) continue;
      const std::optional<Marker> marker = codegen::markerOf(*call);
      if (marker == Marker::Release) {
        call->eraseFromParent();
      } else if (codegen::makesStackObject(marker)) {
        work_.emplace_back(fresh[call] = &objects_.emplace_back(NewObject{call}));
      } else if (marker == Marker::New) {
        NewObject& object = objects_.emplace_back(NewObject{call});
        if (!group || !optimizes_ || group->bytes + object.bytes() > maxMergedBytes) {
          work_.emplace_back(group = &groups_.emplace_back());
          fresh.shrink_and_clear();
        }
        group->objects.push_back(fresh[call] = &object);
        group->bytes += object.bytes();
      } else if (!marker) {
        group = nullptr; // Even a leaf may fail, or ask how much has been allocated.
        if (codegen::mayCollect(*call)) fresh.shrink_and_clear();
        if (optimizes_ && codegen::callsBuiltin(*call, runtime::newSequence)) work_.emplace_back(call);
      }
    }
  }

  void scan(llvm::StoreInst& store, const FreshObjects& fresh) {
    store.setAtomic(llvm::AtomicOrdering::NotAtomic);
    llvm::Value *value = store.getValueOperand(), *address = store.getPointerOperand();
    if (metadata_.isCounted || !codegen::isReference(address->getType())) return;
    const llvm::Value* target = llvm::getUnderlyingObject(address);
    if (NewObject* object = fresh.lookup(target)) {
      llvm::APInt offset(64, 0);
      if (address->stripAndAccumulateConstantOffsets(layout_, offset, true) != target) return;
      const uint64_t bytes = layout_.getTypeStoreSize(value->getType());
      for (uint64_t word = 0; word + wordBytes <= bytes; word += wordBytes)
        object->initialized.insert(offset.getZExtValue() + word);
    } else if (codegen::isReference(value->getType()) && !llvm::isa<llvm::Constant>(value) && !isOnStack(*target) &&
               !isOnStack(*value) && !llvm::isa<llvm::GlobalVariable>(target)) {
      work_.emplace_back(&store);
    }
  }

  static bool isOnStack(const llvm::Value& object) { return codegen::makesStackObject(codegen::markerOf(object)); }

  /// Stands `address` in for the marker, and writes what the collector will read and the program does not.
  void place(NewObject& object, llvm::Value* address) {
    llvm::Value* reference = builder_.CreateIntToPtr(address, object.marker->getType());
    reference->takeName(object.marker);
    object.marker->replaceAllUsesWith(reference);
    if (metadata_.isCounted) return; // The optimiser has seen all that reads it.
    const auto ensure = [&](uint64_t offset, uint64_t word) {
      if (object.initialized.contains(offset)) return;
      builder_.CreateStore(builder_.getInt64(word),
                           builder_.CreateConstGEP1_64(builder_.getInt8Ty(), reference, offset));
    };
    const runtime::Shape& shape = metadata_.shapes[runtime::header::shape(object.header())];
    ensure(0, object.header());
    if (shape.isSequence()) ensure(shape.lengthOffset, object.length());
    shape.forEachPointerOffset(object.length(), [&](uint64_t offset) { ensure(offset, 0); });
  }

  //   heapPointer -= bytes; if (heapPointer < limit) collect(bytes); object = heapPointer
  void expand(Group& group) {
    llvm::CallInst* first = group.objects.front()->marker;
    if (metadata_.isCounted) return place(*group.objects.front(), allocateFromFreeList(builder_, *first, group.bytes));
    llvm::BasicBlock* rest = builder_.splitBefore(first, "allocated");
    llvm::BasicBlock* slowPath = builder_.newBlock("collect", rest);
    llvm::Value* bytes = builder_.getInt64(group.bytes);
    llvm::Value* lowered = builder_.CreateSub(builder_.loadWord(builder_.heapPointer), bytes);
    builder_.CreateStore(lowered, builder_.heapPointer);
    builder_.CreateCondBr(builder_.passesLimit(lowered), slowPath, rest, codegen::rarely(builder_.getContext()));
    builder_.SetInsertPoint(slowPath);
    codegen::emitBuiltin(builder_, runtime::collect, bytes);
    builder_.CreateBr(rest);

    builder_.SetInsertPoint(first);
    llvm::Value* bottom = builder_.loadWord(builder_.heapPointer);
    uint64_t offset = group.bytes;
    for (NewObject* object : group.objects) {
      offset -= object->bytes();
      place(*object, offset == 0 ? bottom : builder_.CreateAdd(bottom, builder_.getInt64(offset)));
    }
  }

  /// A stack object's address is a reference like any other. So the stack maps list it for just as long as it is in
  /// use, and the collector looks inside only if it is reached.
  void expand(NewObject& object) {
    llvm::BasicBlock& entry = object.marker->getFunction()->getEntryBlock();
    builder_.SetInsertPoint(&entry, entry.begin());
    llvm::Value* storage =
        builder_.CreateAlloca(llvm::ArrayType::get(builder_.getInt64Ty(), object.bytes() / wordBytes));
    builder_.SetInsertPoint(object.marker);
    place(object, builder_.CreatePtrToInt(storage, builder_.getInt64Ty()));
  }

  void expand(llvm::CallInst& newSequence) { allocateShortSequenceInline(builder_, newSequence, metadata_); }
  void expand(llvm::StoreInst& store) { addWriteBarrier(builder_, store, metadata_); }

  const runtime::Metadata& metadata_;
  const llvm::DataLayout& layout_;
  HeapBuilder builder_;
  bool optimizes_; ///< Whether to make use of a nursery beyond the plainest way.

  std::deque<NewObject> objects_;
  std::deque<Group> groups_;
  std::vector<Work> work_;
};

} // namespace

llvm::GlobalVariable* expandHeapOperations(llvm::Module& module, const runtime::Metadata& metadata, bool optimizes) {
  Expander expander(module, metadata, optimizes);
  for (llvm::Function& function : module) expander.expand(function);
  return expander.heapPointer();
}

} // namespace funarg::jit::lowering
