// A part is the code that one block dominates, up to where its loop is left. It holds the whole life of each stack
// object that it makes, and its values leave it only through phis.
//
//   before: head: ...; br next             after: head: {exit, y} = call @f.part(x); switch exit [next, ...]
//           next: phi [y, ...]                    next: phi [y, head]
#include "jit/codegen/splitting.h"

#include "jit/codegen/markers.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace funarg::jit::codegen {
namespace {

constexpr unsigned longestBlock = 400; ///< In instructions, like the next two.
constexpr unsigned partSize = 1'000;
constexpr unsigned largestOptimizedPart = 10'000;
constexpr size_t widestCut = 200; ///< In values that go in, values that come out, or ways out.

bool returns(const llvm::BasicBlock* block) { return llvm::isa<llvm::ReturnInst>(block->getTerminator()); }

/// Makes `block` get all values from other blocks through phis, which is how they can come out of a part.
void takeValuesThroughPhis(llvm::BasicBlock& block) {
  llvm::IRBuilder<> builder(&block, block.getFirstNonPHIIt());
  for (llvm::Instruction& instruction : llvm::make_range(builder.GetInsertPoint(), block.end()))
    for (llvm::Use& operand : instruction.operands()) {
      const auto* source = llvm::dyn_cast<llvm::Instruction>(operand);
      if (llvm::isa<llvm::Constant>(operand) || (source && source->getParent() == &block)) continue;
      llvm::PHINode* phi = builder.CreatePHI(operand->getType(), 1);
      for (llvm::BasicBlock* predecessor : llvm::predecessors(&block)) phi->addIncoming(operand, predecessor);
      operand.set(phi);
    }
}

/// A call cannot take a struct, and the collector would take a field's address for an object.
bool isPassable(const llvm::Value* value) {
  return !value->getType()->isStructTy() && !llvm::isa<llvm::GetElementPtrInst>(value);
}

using Blocks = llvm::SmallSetVector<llvm::BasicBlock*, 2>;

/// Adds to `blocks` all that lead to them through blocks that `isAllowed`.
void addPredecessors(Blocks& blocks, llvm::function_ref<bool(llvm::BasicBlock*)> isAllowed) {
  for (size_t next = 0; next < blocks.size(); ++next)
    for (llvm::BasicBlock* predecessor : llvm::predecessors(blocks[next]))
      if (isAllowed(predecessor)) blocks.insert(predecessor);
}

/// The control flow of a function before it is cut.
struct Outline {
  explicit Outline(llvm::Function& function) : dominators(function), loops(dominators) {
    for (llvm::BasicBlock& block : function)
      if (returns(&block)) returning.insert(&block);
    addPredecessors(returning, [](llvm::BasicBlock*) { return true; });
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (makesStackObject(markerOf(instruction))) noteUsesPastLoop(instruction);
  }

  void noteUsesPastLoop(llvm::Instruction& object) {
    const llvm::Loop* loop = loops.getLoopFor(object.getParent());
    if (!loop) return;
    Blocks uses;
    for (llvm::User* each : object.users()) {
      auto* user = llvm::cast<llvm::Instruction>(each);
      if (loop->contains(user)) continue;
      uses.insert(user->getParent());
      if (markerOf(*user) == Marker::Release) lateReleases.push_back(user);
    }
    addPredecessors(uses, [&](llvm::BasicBlock* block) { return !loop->contains(block); });
    withObjectsOfLoop.insert(uses.begin(), uses.end());
  }

  /// Whether `block` comes after a `break` or a `return` out of the innermost loop around `head`.
  bool isPastLoop(const llvm::BasicBlock& head, llvm::BasicBlock* block) const {
    const llvm::Loop* loop = loops.getLoopFor(&head);
    return loop && !loop->contains(block) && returning.contains(block);
  }

  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  Blocks returning;                             ///< Those that can lead to a return. The rest can only fail.
  Blocks withObjectsOfLoop;                     ///< Those past a loop in which a stack object of that loop still lives.
  std::vector<llvm::Instruction*> lateReleases; ///< Of such objects.
};

class Part {
public:
  /// `head` keeps its phis. A block that is newer than `dominators` counts as dominated, and is reached only if it is.
  Part(llvm::BasicBlock& head, const Outline& outline) : head_(head), outline_(outline) {
    blocks_.insert(head.splitBasicBlock(head.getFirstNonPHIIt()));
    for (size_t next = 0; next < blocks_.size(); ++next)
      for (llvm::BasicBlock* successor : llvm::successors(blocks_[next])) {
        if (outline.dominators.properlyDominates(&head, successor) && !returns(successor) &&
            (!outline.isPastLoop(head, successor) || outline.withObjectsOfLoop.contains(successor)))
          blocks_.insert(successor);
        else
          exits_[successor].insert(blocks_[next]);
      }
    for (llvm::BasicBlock* block : blocks_)
      for (llvm::Instruction& instruction : *block) survey(instruction);
    for (const auto& [exit, sources] : exits_) surveyExit(*exit, sources);
  }

  bool canMove() const {
    return std::max({inputs_.size(), results_.size(), exits_.size()}) <= widestCut && passesOutputs_ &&
           llvm::all_of(inputs_, isPassable) && hasOneWayIn() && !isReadFromOutside_;
  }

  /// The caller's frame holds what any way out needs, which must not show on a path that has no use for it. A way out
  /// of the loop takes the loop's values through phis, and what else it needs is alive throughout the loop anyway.
  bool keepsRetention(Retention retention) const {
    const auto holdsValues = [&](const auto& exit) {
      return !returns(exit.first) && !outline_.isPastLoop(head_, exit.first);
    };
    const auto holding = llvm::to_vector(llvm::make_filter_range(exits_, holdsValues));
    if (holding.size() != 1) return holding.empty();
    Blocks leadOut = holding.front().second;
    addPredecessors(leadOut, [&](llvm::BasicBlock* block) { return blocks_.contains(block); });
    Blocks watched;
    if (retention == Retention::Exact) watched.insert(blocks_.begin(), blocks_.end());
    for (const Blocks& sources : llvm::make_second_range(exits_)) watched.insert(sources.begin(), sources.end());
    addPredecessors(watched, [&](llvm::BasicBlock* block) { return blocks_.contains(block); });
    return llvm::all_of(
        watched, [&](llvm::BasicBlock* block) { return leadOut.contains(block) || llvm::none_of(*block, mayCollect); });
  }

  /// Moves the blocks to a new function, which `head` calls.
  llvm::Function* move() {
    // The caller's frame ends the lives of its objects. Passing one in for that would keep what it holds.
    for (llvm::Instruction* release : outerReleases_) release->eraseFromParent();
    llvm::Function* part = declare();
    head_.getTerminator()->eraseFromParent();
    llvm::IRBuilder<> builder(&head_);
    llvm::CallInst* call = builder.CreateCall(part, inputs_.getArrayRef());
    call->setCallingConv(part->getCallingConv());
    llvm::SmallVector<llvm::Value*> results;
    for (unsigned index = 0; index < results_.size(); ++index)
      results.push_back(builder.CreateExtractValue(call, index));
    if (exits_.empty()) {
      builder.CreateUnreachable();
    } else {
      llvm::SwitchInst* choice = builder.CreateSwitch(results.front(), exits_.front().first);
      for (const auto& [index, exit] : llvm::enumerate(exits_)) {
        if (index > 0) choice->addCase(builder.getInt32(index), exit.first);
        leaveBy(*exit.first, builder.getInt32(index), part->getReturnType(), results);
      }
    }

    for (llvm::BasicBlock* block : blocks_) part->splice(part->end(), head_.getParent(), block->getIterator());
    for (llvm::BasicBlock* block : blocks_)
      for (llvm::Instruction& instruction : *block)
        for (llvm::Use& operand : instruction.operands())
          if (inputs_.contains(operand)) operand.set(part->getArg(llvm::find(inputs_, operand) - inputs_.begin()));
    return part;
  }

private:
  /// Code that can only fail may be shared with a way out of the loop, which stays behind.
  bool hasOneWayIn() const {
    return llvm::all_of(llvm::drop_begin(blocks_), [&](llvm::BasicBlock* block) {
      return llvm::all_of(llvm::predecessors(block), [&](llvm::BasicBlock* from) { return blocks_.contains(from); });
    });
  }

  bool isOuter(const llvm::Value* value) const {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
    return instruction ? !blocks_.contains(const_cast<llvm::BasicBlock*>(instruction->getParent()))
                       : llvm::isa<llvm::Argument>(value);
  }

  /// Where a value is read: for a phi, at the end of the block that it comes from.
  static llvm::BasicBlock* placeOf(const llvm::Use& use) {
    auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
    return phi ? phi->getIncomingBlock(use) : user->getParent();
  }

  void survey(llvm::Instruction& instruction) {
    for (const llvm::Use& use : instruction.uses()) isReadFromOutside_ |= !blocks_.contains(placeOf(use));
    if (markerOf(instruction) == Marker::Release && isOuter(instruction.getOperand(0)))
      return outerReleases_.push_back(&instruction);
    for (llvm::Value* operand : instruction.operands())
      if (isOuter(operand)) inputs_.insert(operand);
  }

  /// Finds a result for each phi. Different ways out share results.
  void surveyExit(llvm::BasicBlock& exit, const Blocks& sources) {
    llvm::DenseMap<llvm::Type*, size_t> taken;
    for (llvm::PHINode& phi : exit.phis()) {
      for (llvm::BasicBlock* source : sources) {
        llvm::Value* value = phi.getIncomingValueForBlock(source);
        passesOutputs_ &= isPassable(value);
        if (isOuter(value)) inputs_.insert(value);
      }
      std::vector<unsigned>& ofType = resultsByType_[phi.getType()];
      const size_t rank = taken[phi.getType()]++;
      if (rank == ofType.size()) {
        ofType.push_back(results_.size());
        results_.push_back(phi.getType());
      }
      resultOf_[&phi] = ofType[rank];
    }
  }

  llvm::Function* declare() const {
    llvm::Function& whole = *head_.getParent();
    const auto params = llvm::map_to_vector(inputs_, [](llvm::Value* input) { return input->getType(); });
    auto* type = llvm::FunctionType::get(llvm::StructType::get(whole.getContext(), results_), params, false);
    auto* part = llvm::Function::Create(type, whole.getLinkage(), whole.getName() + ".part", whole.getParent());
    part->copyAttributesFrom(&whole);
    part->addFnAttr(llvm::Attribute::NoInline);
    part->addFnAttr(partAttribute);
    return part;
  }

  /// Makes the jumps to `exit` return `index` and the values of its phis, which then take them from `results`.
  void leaveBy(llvm::BasicBlock& exit, llvm::Value* index, llvm::Type* type, llvm::ArrayRef<llvm::Value*> results) {
    llvm::BasicBlock* leave = llvm::SplitBlockPredecessors(&exit, exits_[&exit].getArrayRef(), ".leave");
    blocks_.insert(leave);
    leave->getTerminator()->eraseFromParent();
    llvm::IRBuilder<> builder(leave);
    llvm::Value* all = builder.CreateInsertValue(llvm::Constant::getNullValue(type), index, 0);
    for (llvm::PHINode& phi : exit.phis()) {
      all = builder.CreateInsertValue(all, phi.removeIncomingValue(leave, /*DeletePHIIfEmpty=*/false), resultOf_[&phi]);
      phi.addIncoming(results[resultOf_[&phi]], &head_);
    }
    builder.CreateRet(all);
  }

  llvm::BasicBlock& head_;
  const Outline& outline_;
  llvm::SetVector<llvm::BasicBlock*> blocks_; ///< The first is the entry.
  llvm::MapVector<llvm::BasicBlock*, Blocks> exits_;
  llvm::SetVector<llvm::Value*> inputs_;
  std::vector<llvm::Instruction*> outerReleases_;
  std::vector<llvm::Type*> results_{llvm::Type::getInt32Ty(head_.getContext())}; ///< The first says which way out.
  llvm::DenseMap<llvm::Type*, std::vector<unsigned>> resultsByType_;
  llvm::DenseMap<const llvm::PHINode*, unsigned> resultOf_;
  bool passesOutputs_ = true;
  /// As when it takes the first blocks past a loop, for their stack objects, and not those that follow.
  bool isReadFromOutside_ = false;
};

void skipOptimizerIfLong(llvm::Function& function) {
  if (function.getInstructionCount() <= largestOptimizedPart) return;
  function.addFnAttr(llvm::Attribute::OptimizeNone);
  function.addFnAttr(llvm::Attribute::NoInline);
}

} // namespace

void splitLongBlocks(llvm::Function& function) {
  std::vector<llvm::Instruction*> cuts;
  for (llvm::BasicBlock& block : function) {
    unsigned length = 0;
    for (llvm::Instruction& instruction : block) {
      if (llvm::isa<llvm::AllocaInst>(instruction)) length = 0;
      if (++length < longestBlock || !llvm::isa<llvm::CallInst>(instruction)) continue;
      cuts.push_back(&instruction);
      length = 0;
    }
  }
  for (llvm::Instruction* cut : llvm::reverse(cuts)) cut->getParent()->splitBasicBlock(cut);
}

void promoteVariables(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> variables;
  for (llvm::Instruction& instruction : function.getEntryBlock())
    if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction); variable && llvm::isAllocaPromotable(variable))
      variables.push_back(variable);
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg(variables, dominators);
}

void splitIntoParts(llvm::Function& function, Retention retention) {
  promoteVariables(function);
  llvm::removeUnreachableBlocks(function); // Or an object would be kept for a part that can never read it.
  splitLongBlocks(function);
  // No part takes a block that returns, so a tail call gets one of its own.
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
    llvm::CallInst* tailCall = block.getTerminatingMustTailCall();
    if (returns(&block)) takeValuesThroughPhis(tailCall ? *block.splitBasicBlock(tailCall, "tail_call") : block);
  }

  const Outline outline(function);
  // These would make their objects pass through phis, and so keep them alive.
  for (llvm::Instruction* release : outline.lateReleases) release->eraseFromParent();
  for (llvm::Loop* loop : outline.loops) llvm::formLCSSARecursively(*loop, outline.dominators, &outline.loops, nullptr);

  // From the end backwards, so that each part calls the next and is surveyed without it.
  llvm::DenseMap<const llvm::DomTreeNode*, unsigned> sizes;
  for (const llvm::DomTreeNode* node : llvm::post_order(outline.dominators.getRootNode())) {
    llvm::BasicBlock& head = *node->getBlock();
    unsigned size = sizes.lookup(node) + head.size();
    if (size >= partSize && node->getIDom() && !returns(&head)) {
      Part part(head, outline);
      const bool moves = part.canMove() && (retention == Retention::Any || part.keepsRetention(retention));
      if (moves) skipOptimizerIfLong(*part.move());
      size = moves ? 0 : partSize / 4 * 3; // A try takes time, so the next is some way further up.
    }
    sizes[node->getIDom()] += size;
  }
  skipOptimizerIfLong(function);
}

} // namespace funarg::jit::codegen
