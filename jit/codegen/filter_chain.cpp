#include "jit/codegen/filter_chain.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {

FilterChain::FilterChain(llvm::Module& target, ir::FuncId entry) {
  llvm::Type *reference = referenceType(target.getContext()), *boolean = llvm::Type::getInt8Ty(target.getContext());
  const auto newVariable = [&](const char* name) {
    return new llvm::GlobalVariable(target, reference, false, llvm::GlobalValue::InternalLinkage,
                                    llvm::Constant::getNullValue(reference), name);
  };
  filterType_ = llvm::FunctionType::get(boolean, {reference, reference}, false);
  head_ = newVariable("funarg.filters");
  thrown_ = newVariable("funarg.thrown");
  search_ = llvm::Function::Create(llvm::FunctionType::get(boolean, reference, false),
                                   llvm::GlobalValue::InternalLinkage, "funarg.search", target);
  search_->setCallingConv(llvm::CallingConv::Tail);
  search_->setDoesNotThrow();
  search_->addFnAttr(llvm::Attribute::NoInline);
  search_->addFnAttr(llvm::Attribute::Cold);
  search_->addFnAttr(functionIdAttribute, std::to_string(entry.index));
  defineSearch();
}

//   first = head; head = null; for (link = first; link && !link.code(link, exception);) link = link.previous;
//   head = first; return link != null
// The chain is empty while a filter runs, so that a search of its own sees only its own `Try`s.
void FilterChain::defineSearch() {
  const auto newBlock = [&](const char* name) {
    return llvm::BasicBlock::Create(search_->getContext(), name, search_);
  };
  llvm::BasicBlock *entry = newBlock("entry"), *next = newBlock("next"), *ask = newBlock("ask"), *end = newBlock("end");
  llvm::Type* reference = head_->getValueType();
  llvm::IRBuilder<> builder(entry);
  llvm::Value* first = builder.CreateLoad(reference, head_, "first");
  builder.CreateStore(llvm::Constant::getNullValue(reference), head_);
  builder.CreateBr(next);

  builder.SetInsertPoint(next);
  llvm::PHINode* link = builder.CreatePHI(reference, 2, "link");
  builder.CreateCondBr(builder.CreateIsNull(link), end, ask);

  builder.SetInsertPoint(ask);
  const auto field = [&](llvm::Type* type, uint32_t offset) {
    return builder.CreateLoad(type, builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), link, offset));
  };
  llvm::CallInst* accepts =
      builder.CreateCall(filterType_, field(builder.getPtrTy(), codeOffset), {link, search_->getArg(0)});
  accepts->setCallingConv(llvm::CallingConv::Tail);
  link->addIncoming(first, entry);
  link->addIncoming(field(reference, previousOffset), ask);
  builder.CreateCondBr(builder.CreateIsNull(accepts), next, end);

  builder.SetInsertPoint(end);
  builder.CreateStore(first, head_);
  builder.CreateRet(builder.CreateZExt(builder.CreateIsNotNull(link), builder.getInt8Ty()));
}

} // namespace funarg::jit::codegen
