#include "jit/codegen/count_functions.h"

#include "jit/codegen/markers.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {

namespace counted = runtime::counted;

CountFunctions::CountFunctions(llvm::Module& target, AliasTags& aliasTags, ir::FuncId entry)
    : target_(target), builder_(target.getContext()), countTag_(aliasTags.of({Region::Count}, builder_.getInt32Ty())),
      retain_(declare("funarg.retain_object", entry)), release_(declare("funarg.release_object", entry)),
      free_(declare("funarg.free_object", entry)) {
  retain_->addFnAttr(llvm::Attribute::InlineHint);
  release_->addFnAttr(llvm::Attribute::InlineHint);
  free_->addFnAttr(llvm::Attribute::NoInline);
}

llvm::Function* CountFunctions::declare(const char* name, ir::FuncId entry) {
  auto* type = llvm::FunctionType::get(builder_.getVoidTy(), referenceType(target_.getContext()), false);
  auto* function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, name, target_);
  function->setCallingConv(llvm::CallingConv::Tail);
  function->setDoesNotThrow();
  function->addFnAttr(functionIdAttribute, std::to_string(entry.index));
  return function;
}

llvm::BasicBlock* CountFunctions::newBlock(const char* name) {
  return llvm::BasicBlock::Create(target_.getContext(), name, builder_.GetInsertBlock()->getParent());
}

void CountFunctions::goOnIf(llvm::Value* condition, const char* name, llvm::BasicBlock* otherwise) {
  llvm::BasicBlock* next = newBlock(name);
  builder_.CreateCondBr(condition, next, otherwise);
  builder_.SetInsertPoint(next);
}

llvm::BasicBlock* CountFunctions::begin(llvm::Function* function) {
  builder_.SetInsertPoint(llvm::BasicBlock::Create(target_.getContext(), "entry", function));
  llvm::BasicBlock* done = newBlock("done");
  llvm::ReturnInst::Create(target_.getContext(), done);
  return done;
}

llvm::Value* CountFunctions::loadCount(llvm::Value* object, llvm::BasicBlock* ifNull) {
  goOnIf(builder_.CreateIsNotNull(object), "notnull", ifNull);
  llvm::LoadInst* count =
      builder_.CreateLoad(builder_.getInt32Ty(),
                          builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), object, counted::offset), "count");
  count->setMetadata(llvm::LLVMContext::MD_tbaa, countTag_);
  return count;
}

void CountFunctions::storeCount(llvm::Value* object, llvm::Value* count) {
  builder_.CreateStore(count, builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), object, counted::offset))
      ->setMetadata(llvm::LLVMContext::MD_tbaa, countTag_);
}

llvm::Value* CountFunctions::dropUnlessLast(llvm::Value* object, llvm::BasicBlock* done) {
  llvm::Value* count = loadCount(object, done);
  llvm::BasicBlock* unshared = newBlock("unshared");
  goOnIf(builder_.CreateICmpUGE(count, builder_.getInt32(2 * counted::one)), "shared", unshared);
  storeCount(object, builder_.CreateSub(count, builder_.getInt32(counted::one)));
  builder_.CreateBr(done);
  builder_.SetInsertPoint(unshared);
  goOnIf(builder_.CreateICmpUGE(count, builder_.getInt32(counted::one)), "last", done);
  return count;
}

//   visit:  release each pointer of the object, and put those that die on a list, linked through their headers
//           put the object on the free list of its size
//   next:   take an object from the first list and visit it, or return
// So it needs no stack, however long a chain dies. The runtime frees sequences, large objects and hashed ones.
class CountFunctions::FreeEmitter {
public:
  FreeEmitter(CountFunctions& functions, llvm::ArrayRef<runtime::Shape> shapes)
      : functions_(functions), builder_(functions.builder_), word_(builder_.getInt64Ty()),
        reference_(referenceType(builder_.getContext())), table_(makeTable(shapes)),
        done_(functions.begin(functions.free_)), visit_(functions.newBlock("visit")),
        slowly_(functions.newBlock("slowly")), next_(functions.newBlock("next")),
        current_(builder_.CreateAlloca(reference_, nullptr, "object")),
        dead_(builder_.CreateAlloca(word_, nullptr, "dead")), cursor_(builder_.CreateAlloca(word_, nullptr, "cursor")) {
  }

  void emit() {
    llvm::Value* first = functions_.free_->getArg(0);
    functions_.free_->addParamAttr(0, llvm::Attribute::NonNull);
    builder_.CreateStore(first, current_);
    builder_.CreateStore(builder_.getInt64(0), dead_);
    builder_.CreateCondBr(isHashed(functions_.loadCount(first, done_)), slowly_, visit_, rarely(builder_.getContext()));
    emitVisit();
    builder_.SetInsertPoint(slowly_);
    emitBuiltin(builder_, runtime::freeObject, builder_.CreateLoad(reference_, current_));
    builder_.CreateBr(next_);
    emitNext();
  }

private:
  enum Column : uint8_t { Bytes, FirstPointer, PointersEnd, ColumnCount = 4 };
  /// An address ends in three zero bits, so these may overlap the shape.
  static constexpr unsigned linkShift = counted::shapeBits - 3;

  /// A row for each shape. It has no bytes if the runtime must free such objects.
  llvm::GlobalVariable* makeTable(llvm::ArrayRef<runtime::Shape> shapes) {
    std::vector<uint16_t> cells(ColumnCount * shapes.size());
    for (const auto [index, shape] : llvm::enumerate(shapes)) {
      if (!shape.isPlain || shape.fixedBytes > counted::maxListedBytes) continue;
      cells[ColumnCount * index + Bytes] = shape.fixedBytes;
      cells[ColumnCount * index + FirstPointer] = shape.contentOffset;
      cells[ColumnCount * index + PointersEnd] = shape.contentOffset + shape.pointerCount * runtime::wordBytes;
    }
    llvm::Constant* contents = llvm::ConstantDataArray::get(builder_.getContext(), cells);
    return new llvm::GlobalVariable(functions_.target_, contents->getType(), /*isConstant=*/true,
                                    llvm::GlobalValue::PrivateLinkage, contents, "funarg.shapes");
  }

  llvm::Value* isHashed(llvm::Value* count) {
    return builder_.CreateIsNotNull(builder_.CreateAnd(count, counted::hashed));
  }
  llvm::Value* loadShape(llvm::Value* object) {
    return builder_.CreateZExt(builder_.CreateLoad(builder_.getInt32Ty(), object), word_);
  }

  void emitVisit() {
    builder_.SetInsertPoint(visit_);
    llvm::Value* object = builder_.CreateLoad(reference_, current_);
    llvm::Value* shape = loadShape(object);
    const auto cell = [&](Column column) {
      llvm::Value* address = builder_.CreateGEP(llvm::ArrayType::get(builder_.getInt16Ty(), ColumnCount), table_,
                                                {shape, builder_.getInt64(column)});
      return builder_.CreateZExt(builder_.CreateLoad(builder_.getInt16Ty(), address), word_);
    };
    llvm::Value *bytes = cell(Bytes), *end = cell(PointersEnd);
    builder_.CreateStore(cell(FirstPointer), cursor_);
    llvm::BasicBlock *scan = functions_.newBlock("scan"), *recycle = functions_.newBlock("recycle");
    builder_.CreateCondBr(builder_.CreateIsNull(bytes), slowly_, scan, rarely(builder_.getContext()));

    builder_.SetInsertPoint(scan);
    llvm::Value* offset = builder_.CreateLoad(word_, cursor_);
    functions_.goOnIf(builder_.CreateICmpNE(offset, end), "pointer", recycle);
    builder_.CreateStore(builder_.CreateAdd(offset, builder_.getInt64(runtime::wordBytes)), cursor_);
    emitDrop(builder_.CreateLoad(reference_, builder_.CreateGEP(builder_.getInt8Ty(), object, offset)), scan);

    builder_.SetInsertPoint(recycle);
    llvm::Value* list = builder_.CreateGEP(
        builder_.getInt8Ty(), inlineStateField(builder_, offsetof(runtime::InlineState, freeLists)), bytes);
    builder_.CreateStore(builder_.CreateLoad(word_, list), object);
    builder_.CreateStore(builder_.CreatePtrToInt(object, word_), list);
    builder_.CreateBr(next_);
  }

  void emitDrop(llvm::Value* held, llvm::BasicBlock* scan) {
    llvm::Value* count = functions_.dropUnlessLast(held, scan);
    llvm::BasicBlock *hashed = functions_.newBlock("hashed"), *postpone = functions_.newBlock("postpone");
    builder_.CreateCondBr(isHashed(count), hashed, postpone, rarely(builder_.getContext()));
    builder_.SetInsertPoint(hashed);
    emitBuiltin(builder_, runtime::freeObject, held);
    builder_.CreateBr(scan);

    builder_.SetInsertPoint(postpone);
    llvm::Value* link = builder_.CreateShl(builder_.CreateLoad(word_, dead_), linkShift);
    builder_.CreateStore(builder_.CreateOr(link, loadShape(held)), held);
    builder_.CreateStore(builder_.CreatePtrToInt(held, word_), dead_);
    builder_.CreateBr(scan);
  }

  void emitNext() {
    builder_.SetInsertPoint(next_);
    llvm::Value* dead = builder_.CreateLoad(word_, dead_);
    functions_.goOnIf(builder_.CreateIsNotNull(dead), "take", done_);
    llvm::Value* object = builder_.CreateIntToPtr(dead, reference_);
    llvm::Value* header = builder_.CreateLoad(word_, object);
    llvm::Value* shape = builder_.CreateAnd(header, llvm::maskTrailingOnes<uint64_t>(counted::shapeBits));
    builder_.CreateStore(builder_.CreateLShr(builder_.CreateXor(header, shape), linkShift), dead_);
    builder_.CreateStore(shape, object);
    builder_.CreateStore(object, current_);
    builder_.CreateBr(visit_);
  }

  CountFunctions& functions_;
  llvm::IRBuilder<>& builder_;
  llvm::Type *word_, *reference_;
  llvm::GlobalVariable* table_;
  llvm::BasicBlock *done_, *visit_, *slowly_, *next_;
  llvm::Value *current_, *dead_, *cursor_;
};

void CountFunctions::define(llvm::ArrayRef<runtime::Shape> shapes) {
  llvm::BasicBlock* done = begin(retain_);
  llvm::Value* count = loadCount(retain_->getArg(0), done);
  goOnIf(builder_.CreateICmpUGE(count, builder_.getInt32(counted::one)), "counted", done);
  storeCount(retain_->getArg(0), builder_.CreateAdd(count, builder_.getInt32(counted::one)));
  builder_.CreateBr(done);

  done = begin(release_);
  dropUnlessLast(release_->getArg(0), done);
  builder_.CreateCall(free_, release_->getArg(0))->setCallingConv(llvm::CallingConv::Tail);
  builder_.CreateBr(done);

  FreeEmitter(*this, shapes).emit();
}

} // namespace funarg::jit::codegen
