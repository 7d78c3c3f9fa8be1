// Runs LLVM's statepoint rewriter, after removing what it would get wrong or take too long over.
#include "jit/codegen/markers.h"
#include "jit/codegen/splitting.h"
#include "jit/lowering/lowering.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Scalar/RewriteStatepointsForGC.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace funarg::jit::lowering {
namespace {

using codegen::isReference;

/// The rewriter overlooks a reference within a struct, so this takes such structs apart. By now no call takes or gives
/// one: they only lead from `insertvalue`s, through phis and selects, to `extractvalue`s.
class StructSplitter {
public:
  void split(llvm::Function& function) {
    std::vector<llvm::Instruction*> obsolete;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction);
      if (holdsReference(extract ? *extract->getAggregateOperand() : instruction)) obsolete.push_back(&instruction);
    }
    for (llvm::Instruction* instruction : obsolete)
      if (auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(instruction))
        extract->replaceAllUsesWith(fieldOf(extract->getAggregateOperand(), extract->getIndices().front()));
    for (llvm::Instruction* instruction : obsolete) instruction->dropAllReferences();
    for (llvm::Instruction* instruction : obsolete) instruction->eraseFromParent();
  }

private:
  static bool holdsReference(const llvm::Value& value) {
    return value.getType()->isStructTy() && llvm::any_of(value.getType()->subtypes(), isReference);
  }

  llvm::Value* fieldOf(llvm::Value* whole, unsigned index) {
    if (auto* constant = llvm::dyn_cast<llvm::Constant>(whole)) return constant->getAggregateElement(index);
    if (auto* insert = llvm::dyn_cast<llvm::InsertValueInst>(whole))
      return insert->getIndices().front() == index ? insert->getInsertedValueOperand()
                                                   : fieldOf(insert->getAggregateOperand(), index);
    if (llvm::Value* known = fields_.lookup({whole, index})) return known;

    // A phi, a select or a freeze: do the same to the field.
    auto* merge = llvm::cast<llvm::Instruction>(whole);
    llvm::Instruction* field = merge->clone();
    field->mutateType(whole->getType()->getStructElementType(index));
    field->insertInto(merge->getParent(), merge->getIterator());
    fields_[{whole, index}] = field;
    for (llvm::Use& operand : field->operands())
      if (operand->getType()->isStructTy()) operand.set(fieldOf(operand, index));
    return field;
  }

  llvm::DenseMap<std::pair<llvm::Value*, unsigned>, llvm::Value*> fields_;
};

/// An undefined reference would reach the collector as garbage. A static object merged with others would make the
/// rewriter keep a second copy of the result, as its base, so its address is hidden behind a cast.
void replaceAwkwardConstants(llvm::Instruction& instruction) {
  auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
  for (llvm::Use& operand : instruction.operands()) {
    if (!isReference(operand->getType())) continue;
    if (llvm::isa<llvm::UndefValue>(operand)) operand.set(llvm::Constant::getNullValue(operand->getType()));
    auto* object = llvm::dyn_cast<llvm::GlobalVariable>(operand);
    if (!object || !(phi || llvm::isa<llvm::SelectInst>(instruction))) continue;
    llvm::Instruction* before = phi ? phi->getIncomingBlock(operand)->getTerminator() : &instruction;
    llvm::Constant* address = llvm::ConstantExpr::getPtrToInt(object, llvm::Type::getInt64Ty(object->getContext()));
    auto* hidden = new llvm::IntToPtrInst(address, object->getType(), "", before->getIterator());
    phi ? phi->setIncomingValueForBlock(before->getParent(), hidden) : operand.set(hidden);
  }
}

/// The optimiser computes a field's address once, and the rewriter would renew it at each safepoint until its last use.
/// For the environment of a long function that is fields times calls, so each use gets an address of its own.
void moveFieldAddressesToUses(llvm::Function& function) {
  std::vector<llvm::GetElementPtrInst*> addresses;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
      if (isReference(address->getType()) && address->hasAllConstantIndices()) addresses.push_back(address);
  for (llvm::GetElementPtrInst* address : llvm::reverse(addresses)) {
    for (llvm::Use& use : llvm::make_early_inc_range(address->uses())) {
      auto* user = llvm::cast<llvm::Instruction>(use.getUser());
      if (llvm::isa<llvm::PHINode>(user) || user == address->getNextNode()) continue;
      llvm::Instruction* copy = address->clone();
      copy->insertInto(user->getParent(), user->getIterator());
      use.set(copy);
    }
    if (address->use_empty()) address->eraseFromParent();
  }
}

void prepare(llvm::Function& function) {
  llvm::EliminateUnreachableBlocks(function);
  StructSplitter().split(function);
  const auto id = llvm::Attribute::get(function.getContext(), "statepoint-id",
                                       function.getFnAttribute(codegen::functionIdAttribute).getValueAsString());
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    replaceAwkwardConstants(instruction);
    instruction.setMetadata(llvm::LLVMContext::MD_invariant_group, nullptr);
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (!call) continue;
    // The optimiser added these marks before there were objects in the frame.
    if (!call->isMustTailCall()) call->setTailCall(false);
    if (!codegen::mayCollect(*call)) continue;
    call->addFnAttr(id);
    function.setGC("statepoint-example");
  }
  if (function.hasGC()) moveFieldAddressesToUses(function);
  codegen::splitLongBlocks(function); // The rewriter and instruction selection are quadratic in their length.
}

} // namespace

void insertSafepoints(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  for (llvm::Function& function : module)
    if (!function.isDeclaration()) prepare(function);
  llvm::RewriteStatepointsForGC().run(module, analyses);

  for (llvm::Function& function : module)
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
      if (codegen::markerOf(instruction) == codegen::Marker::KeepAlive) instruction.eraseFromParent();
}

} // namespace funarg::jit::lowering
