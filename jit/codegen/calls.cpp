// Entering a function, calling, and returning.
#include "ir/traverse.h"
#include "jit/codegen/function_emitter.h"
#include "jit/codegen/splitting.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace funarg::jit::codegen {
namespace {

constexpr size_t largestWholeFunction = 6000; ///< In statements.

llvm::SmallVector<llvm::Type*> typesOf(llvm::ArrayRef<llvm::Value*> values) {
  return llvm::map_to_vector(values, [](llvm::Value* value) { return value->getType(); });
}

} // namespace

FunctionEmitter::FunctionEmitter(ModuleEmitter& module, const Body& body, std::vector<Slots>& values)
    : module_(module), source_(module.source), body_(body), function_(body.function), builder_(module.context),
      values_(values), givesFlag_(!body.isFilter && module.throwPaths.givesFlag(body.owner)),
      isGuarded_(!body.isFilter && module.throwPaths.isGuarded(body.owner)) {}

void FunctionEmitter::emit() {
  size_t statements = 0;
  bool restarts = false;
  ir::walk(body_.block, [&](const ir::Stmt& stmt) {
    ++statements;
    const auto* call = stmt.as<ir::Call>();
    restarts |= call && call->isTail && call->callee == body_.owner;
  });

  enter(newBlock("entry"));
  if (body_.isFilter)
    bindFilterParams();
  else
    bindParams(Slots(llvm::make_pointer_range(function_->args())));
  if (module_.focusGate && !body_.isFilter) enterFocus();
  if (restarts) {
    restart_ = newJoin(typesOf(params_), "restart");
    jump(restart_, params_);
    bindParams(enter(restart_));
  }
  if (statements <= largestWholeFunction) return emitBlock(body_.block, nullptr);

  // All returns meet, so that a part has few ways out.
  const Join end = newJoin(module_.resultTypes(body_.result, givesFlag_), "return");
  sharedReturn_ = &end;
  emitBlock(body_.block, nullptr);
  sharedReturn_ = nullptr;
  const Slots results = enter(end);
  if (isReachable()) leaveFrame(results);
  const Retention kept = module_.survey.observesLiveness ? Retention::Exact : Retention::ExactUnlessFailing;
  splitIntoParts(*function_, module_.keepsRetention ? kept : Retention::Any);
}

void FunctionEmitter::bindParams(Slots params) {
  params_ = std::move(params);
  llvm::ArrayRef<llvm::Value*> rest = params_;
  for (const ir::VarId param : body_.block.params) {
    const size_t count = module_.slotKinds(typeOf(param)).size();
    bind(param, Slots(rest.take_front(count)));
    rest = rest.drop_front(count);
  }
}

// ---- Returns ----

void FunctionEmitter::emitReturn(Slots values) {
  emitCleanups(0);
  if (givesFlag_) values.push_back(builder_.getFalse());
  leaveFrame(values);
}

void FunctionEmitter::leaveFrame(llvm::ArrayRef<llvm::Value*> results) {
  if (sharedReturn_) return branchTo(*sharedReturn_, results);
  llvm::Value* result = results.size() == 1 ? results.front() : nullptr;
  if (results.size() > 1) {
    result = llvm::PoisonValue::get(function_->getReturnType());
    for (const auto [index, slot] : llvm::enumerate(results)) result = builder_.CreateInsertValue(result, slot, index);
  }
  result ? builder_.CreateRet(result) : builder_.CreateRetVoid();
  builder_.ClearInsertionPoint();
}

// ---- Calls ----

Slots FunctionEmitter::emitCall(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> args, bool givesFlag,
                                bool isTail) {
  // A tail call needs equal results. A chain of them passes into the functions that give the flag at most once, and
  // out of them at most once, so it still takes a bounded stack.
  isTail = isTail && givesFlag == givesFlag_;
  if (isTail) emitCleanups(0);
  llvm::Value* outerCall = noteUsersCall();
  llvm::Value* wasInFocus = module_.focusGate ? module_.focusGate->load(builder_) : nullptr;
  llvm::CallInst* call = builder_.CreateCall(callee, args);
  call->setCallingConv(llvm::CallingConv::Tail);
  if (isFailing_) {
    // Inlined, it would cost compile time, and registers that the function saves on every entry.
    call->setIsNoInline();
    call->addFnAttr(llvm::Attribute::Cold);
  }
  llvm::Type* type = call->getType();
  if (isTail) {
    call->setTailCallKind(llvm::CallInst::TCK_MustTail);
    type->isVoidTy() ? builder_.CreateRetVoid() : builder_.CreateRet(call);
    builder_.ClearInsertionPoint();
    return {};
  }
  restoreUsersCall(outerCall);
  if (wasInFocus) module_.focusGate->store(builder_, wasInFocus);
  // Recursion with no way out should overflow the stack, and LLVM might turn it into an endless loop.
  if (callee.getCallee() == function_ && blockDepth_ == 1) call->setTailCallKind(llvm::CallInst::TCK_NoTail);

  Slots results;
  if (type->isStructTy()) {
    for (unsigned index = 0; index < type->getStructNumElements(); ++index)
      results.push_back(builder_.CreateExtractValue(call, index));
  } else if (!type->isVoidTy()) {
    results.push_back(call);
  }
  if (givesFlag) {
    llvm::Value* threw = results.pop_back_val();
    if (isGuarded_) unwindIf(threw);
  }
  return results;
}

Slots FunctionEmitter::emitIndirectCall(llvm::Value* code, llvm::ArrayRef<llvm::Value*> args, bool givesFlag,
                                        bool isTail) {
  if (module_.options.instrumented) count(runtime::Metadata::indirectCallCounter, builder_.getInt64(1));
  // The call is counted as indirect, so it must be timed as one: LLVM may not learn the target.
  if (auto* loaded = llvm::dyn_cast<llvm::LoadInst>(code))
    loaded->setVolatile(true);
  else
    code = emitOpaque(code);
  return emitCall({module_.signature(typesOf(args), resultType(), givesFlag), code}, args, givesFlag, isTail);
}

Slots FunctionEmitter::emit(const ir::Call& call) {
  llvm::Function* callee = module_.callee(call.callee, body_.owner);
  const bool isTail = call.isTail && canDiscardFrame(call.args);
  if (!isTail || callee != function_)
    return emitCall(callee, slotsOf(call.args), module_.throwPaths.givesFlag(call.callee), isTail);
  noteUsersCall();
  jump(restart_, slotsOf(call.args));
  return {};
}

Slots FunctionEmitter::emit(const ir::Apply& apply) {
  Slots args{scalarOf(apply.callee)};
  args.append(slotsOf(apply.args));
  return emitIndirectCall(codeOf(apply.callee), args, module_.throwPaths.givesFlag(typeOf(apply.callee)),
                          apply.isTail && canDiscardFrame(apply.args));
}

Slots FunctionEmitter::emit(const ir::Bind& bind) {
  if (!source_.types.functionsAreFat) return slotsOf(bind.closure); // It has held its code since it was made.
  return {scalarOf(bind.closure), builder_.CreatePtrToInt(module_.function(bind.code), builder_.getInt64Ty())};
}

Slots FunctionEmitter::emit(const ir::Lambda&) { llvm_unreachable("only converted modules are compiled"); }
Slots FunctionEmitter::emit(const ir::FunctionRef&) { llvm_unreachable("only converted modules are compiled"); }

} // namespace funarg::jit::codegen
