#include "jit/engine/variable_promotion.h"

#include "jit/codegen/markers.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Scalar/SROA.h>

namespace funarg::jit::engine {
namespace {

using codegen::Marker;

class Variable {
public:
  explicit Variable(llvm::CallInst& object) : object_(object) {}

  /// Each reference gets an `alloca` of its own, which is sure to be promoted. The numbers share one.
  bool moveToAllocas() {
    if (!findAccesses(object_, 0)) return false;
    llvm::BasicBlock& entry = object_.getFunction()->getEntryBlock();
    llvm::IRBuilder<> builder(&entry, entry.begin());
    llvm::AllocaInst* numbers = builder.CreateAlloca(builder.getInt8Ty(), object_.getArgOperand(0));
    numbers->setAlignment(llvm::Align(8));
    llvm::SmallDenseMap<uint64_t, llvm::Value*> references;
    for (const auto& [use, offset, isReference] : accesses_) {
      if (isReference && !references.contains(offset)) references[offset] = builder.CreateAlloca(object_.getType());
      redirect(*use,
               isReference ? references[offset] : builder.CreateConstGEP1_64(builder.getInt8Ty(), numbers, offset));
    }
    for (llvm::Instruction* instruction : obsolete_) instruction->eraseFromParent();
    return true;
  }

private:
  struct Access {
    llvm::Use* address;
    uint64_t offset;
    bool isReference;
  };

  bool findAccesses(llvm::Instruction& address, uint64_t offset) {
    if (!llvm::all_of(address.uses(), [&](llvm::Use& use) { return addUse(use, offset); })) return false;
    obsolete_.push_back(&address);
    return true;
  }

  bool addUse(llvm::Use& use, uint64_t offset) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    if (codegen::markerOf(*user) == Marker::Release) {
      obsolete_.push_back(user);
      return true;
    }
    if (auto* field = llvm::dyn_cast<llvm::GetElementPtrInst>(user)) {
      llvm::APInt further(64, offset);
      return field->accumulateConstantOffset(user->getModule()->getDataLayout(), further) &&
             findAccesses(*field, further.getZExtValue());
    }
    // The optimiser makes a `memset` only of stores of numbers.
    const bool isFilled = llvm::isa<llvm::MemSetInst>(user);
    const bool isStoredTo =
        llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
    if (!(isFilled || isStoredTo || llvm::isa<llvm::LoadInst>(user)) || user->isVolatile()) return false;
    const llvm::Type* type = isFilled ? user->getType() : llvm::getLoadStoreType(user);
    accesses_.push_back({&use, offset, codegen::isReference(type)});
    return !type->isVectorTy();
  }

  static void redirect(llvm::Use& use, llvm::Value* address) {
    auto* fill = llvm::dyn_cast<llvm::MemSetInst>(use.getUser());
    if (!fill) return use.set(address);
    llvm::IRBuilder<>(fill).CreateMemSet(address, fill->getValue(), fill->getLength(), fill->getDestAlign());
    fill->eraseFromParent();
  }

  llvm::CallInst& object_;
  std::vector<Access> accesses_;
  std::vector<llvm::Instruction*> obsolete_; ///< Each comes after those that use it.
};

} // namespace

llvm::PreservedAnalyses VariablePromotion::run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
  if (!codegen::usesMarker(*function.getParent(), Marker::NewVariable)) return llvm::PreservedAnalyses::all();
  std::vector<llvm::CallInst*> objects;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (codegen::markerOf(instruction) == Marker::NewVariable)
      objects.push_back(llvm::cast<llvm::CallInst>(&instruction));
  bool moved = false;
  for (llvm::CallInst* object : objects) moved |= Variable(*object).moveToAllocas();
  if (!moved) return llvm::PreservedAnalyses::all();

  llvm::SROAPass(llvm::SROAOptions::PreserveCFG).run(function, analyses);
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

} // namespace funarg::jit::engine
