#include "jit/codegen/focus_gate.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {
namespace {

llvm::GlobalVariable* newFlag(llvm::Module& target, const char* name) {
  llvm::Type* word = llvm::Type::getInt64Ty(target.getContext());
  return new llvm::GlobalVariable(target, word, /*isConstant=*/false, llvm::GlobalValue::InternalLinkage,
                                  llvm::Constant::getNullValue(word), name);
}

} // namespace

FocusGate::FocusGate(const Focus& focus, llvm::Module& target) : focus_(focus), isOpen_(newFlag(target, "in_focus")) {
  while (wasStartedWithin_.size() < focus.machines.size())
    wasStartedWithin_.push_back(newFlag(target, "started_in_focus"));
}

void FocusGate::reset(llvm::IRBuilderBase& builder) const {
  store(builder, builder.getInt64(0));
  for (llvm::GlobalVariable* flag : wasStartedWithin_) builder.CreateStore(builder.getInt64(0), flag);
}

void FocusGate::enter(llvm::IRBuilderBase& builder, ir::FuncId function) const {
  if (focus_.counted.contains(function)) return store(builder, builder.getInt64(1));
  if (focus_.uncounted.contains(function)) return store(builder, builder.getInt64(0));
  for (const auto [machine, flag] : llvm::zip_equal(focus_.machines, wasStartedWithin_)) {
    const bool starts = machine.starters.contains(function);
    if (!starts && !machine.resumers.contains(function)) continue;
    llvm::Value* isWithin = builder.CreateLoad(builder.getInt64Ty(), flag);
    if (starts || machine.isResumedByItsUser) isWithin = builder.CreateOr(isWithin, load(builder));
    builder.CreateStore(isWithin, starts ? flag : isOpen_);
  }
}

} // namespace funarg::jit::codegen
