// The machine's calling convention.
//
//   before: define {ptr, double} @f(ptr %a, i8 %b)
//   after:  define {i64, i64, double} @f(i64 %heap, i64 %a, i64 %b)
//
// The target's convention takes and gives values in the same registers, so the heap pointer stays in the first from
// call to call. What does not fit goes through one static area, never the stack: frames then have fixed sizes, and a
// tail call has nothing to move. A tail call needs equal signatures, so all functions that take part in one, or whose
// address is taken, are padded to the same signature. Padding is left undefined and costs no instructions.
#include "jit/codegen/markers.h"
#include "jit/codegen/splitting.h"
#include "jit/lowering/lowering.h"
#include "jit/target/target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace funarg::jit::lowering {
namespace {

using Types = llvm::ArrayRef<llvm::Type*>;
using Values = llvm::SmallVector<llvm::Value*, 16>;

using target::convention;

/// How many registers of each kind. The words come first, and the first word is the heap pointer.
struct Registers {
  unsigned words = 1;
  unsigned floats = 0;

  static Registers forValues(Types types) {
    const unsigned floats = llvm::count_if(types, [](llvm::Type* type) { return type->isFloatingPointTy(); });
    return {std::min<unsigned>(1 + types.size() - floats, target::wordRegisters),
            std::min(floats, target::floatRegisters)};
  }
  void widenTo(Registers other) { *this = {std::max(words, other.words), std::max(floats, other.floats)}; }
};

llvm::SmallVector<llvm::Type*> resultsOf(llvm::Type* type) {
  if (type->isVoidTy()) return {};
  if (type->isStructTy()) return llvm::to_vector(type->subtypes());
  return {type};
}

bool isOurs(const llvm::CallInst& call) {
  const llvm::Function* callee = call.getCalledFunction();
  return !call.isInlineAsm() &&
         (!callee || !callee->isDeclaration() || callee->hasFnAttribute(codegen::gatedAttribute));
}

class ConventionLowering {
public:
  ConventionLowering(llvm::Module& module, llvm::GlobalVariable* heapPointer)
      : module_(module), builder_(module.getContext()), word_(builder_.getInt64Ty()), heapVariable_(heapPointer),
        gate_(module.getOrInsertFunction(runtime::gateSymbol, builder_.getVoidTy()).getCallee()),
        overflow_(new llvm::GlobalVariable(module, word_, false, llvm::GlobalValue::ExternalLinkage, nullptr)) {}

  void run() {
    std::vector<Body> bodies;
    for (llvm::Function& function : module_)
      if (!function.isDeclaration()) bodies.push_back(survey(function));
    for (const Body& body : bodies) lowered_[body.function] = declareLowered(*body.function);
    for (const Body& body : bodies) lower(body);
    for (const Body& body : bodies) {
      body.function->replaceAllUsesWith(lowered_[body.function]);
      body.function->eraseFromParent();
    }
    heapVariable_->eraseFromParent();

    auto* type = llvm::ArrayType::get(word_, overflowWords_);
    overflow_->replaceAllUsesWith(new llvm::GlobalVariable(module_, type, false, llvm::GlobalValue::InternalLinkage,
                                                           llvm::Constant::getNullValue(type), "funarg.overflow"));
    overflow_->eraseFromParent();
  }

private:
  struct Body {
    llvm::Function* function;
    std::vector<llvm::CallInst*> calls;
    std::vector<llvm::ReturnInst*> returns; ///< All but those of tail calls.
  };

  // ---- Signatures ----

  Body survey(llvm::Function& function) {
    Body body{&function};
    const auto pad = [&](llvm::Function* padded) {
      padded_.insert(padded);
      padding_.widenTo(Registers::forValues(padded->getFunctionType()->params()));
    };
    if (function.hasAddressTaken()) pad(&function);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      auto* leave = llvm::dyn_cast<llvm::ReturnInst>(&instruction);
      if (leave && !leave->getParent()->getTerminatingMustTailCall()) body.returns.push_back(leave);
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || !isOurs(*call)) continue;
      body.calls.push_back(call);
      if (call->isMustTailCall()) pad(&function);
      if (!call->getCalledFunction())
        padding_.widenTo(Registers::forValues(call->getFunctionType()->params()));
      else if (call->isMustTailCall())
        pad(call->getCalledFunction());
    }
    return body;
  }

  /// `function` is null for an indirect call.
  Registers paramRegisters(llvm::Function* function, Types params) const {
    return !function || padded_.contains(function) ? padding_ : Registers::forValues(params);
  }

  llvm::SmallVector<llvm::Type*> typesOf(Registers registers) {
    llvm::SmallVector<llvm::Type*> types(registers.words, word_);
    types.append(registers.floats, builder_.getDoubleTy());
    return types;
  }

  llvm::FunctionType* signature(Registers params, llvm::Type* result) {
    auto* results = llvm::StructType::get(module_.getContext(), typesOf(Registers::forValues(resultsOf(result))));
    return llvm::FunctionType::get(results, typesOf(params), false);
  }

  llvm::Function* declareLowered(llvm::Function& function) {
    const Registers params = paramRegisters(&function, function.getFunctionType()->params());
    auto* lowered = llvm::Function::Create(signature(params, function.getReturnType()), function.getLinkage());
    module_.getFunctionList().insert(function.getIterator(), lowered);
    lowered->takeName(&function);
    lowered->setCallingConv(convention);
    lowered->addFnAttrs(llvm::AttrBuilder(module_.getContext(), function.getAttributes().getFnAttrs()));
    lowered->removeFnAttr(llvm::Attribute::Memory);
    lowered->addFnAttr("no-realign-stack"); // The collector walks the stack by frame sizes.
    lowered->addFnAttr("frame-pointer", target::framePointers);
    lowered->addFnAttr("probe-stack", "inline-asm");
    return lowered;
  }

  // ---- Moving values in and out of registers ----

  /// Calls `visit` with each value's position among `registers`, or else with its address in the overflow area.
  void assign(Types types, Registers registers,
              llvm::function_ref<void(size_t value, unsigned position, llvm::Value* address)> visit) {
    unsigned words = 1, floats = 0, overflowed = 0;
    for (const auto [index, type] : llvm::enumerate(types)) {
      if (type->isFloatingPointTy() ? floats < registers.floats : words < registers.words)
        visit(index, type->isFloatingPointTy() ? registers.words + floats++ : words++, nullptr);
      else
        visit(index, 0, builder_.CreateConstGEP1_64(word_, overflow_, overflowed++));
    }
    overflowWords_ = std::max(overflowWords_, overflowed);
  }

  /// A single travels as the low half of a double, which takes no instruction.
  llvm::Type* pairOfSingles() { return llvm::FixedVectorType::get(builder_.getFloatTy(), 2); }

  llvm::Value* toRegister(llvm::Value* number) {
    if (number->getType()->isIntegerTy()) return builder_.CreateZExt(number, word_);
    if (number->getType()->isDoubleTy()) return number;
    return builder_.CreateBitCast(builder_.CreateInsertElement(pairOfSingles(), number, uint64_t{0}),
                                  builder_.getDoubleTy());
  }

  llvm::Value* fromRegister(llvm::Value* contents, llvm::Type* type) {
    if (type->isPointerTy()) return builder_.CreateIntToPtr(contents, type);
    if (!type->isFloatTy()) return builder_.CreateTruncOrBitCast(contents, type);
    return builder_.CreateExtractElement(builder_.CreateBitCast(contents, pairOfSingles()), uint64_t{0});
  }

  Values pack(llvm::ArrayRef<llvm::Value*> values, Registers registers) {
    Values packed = llvm::map_to_vector(typesOf(registers),
                                        [](llvm::Type* type) -> llvm::Value* { return llvm::PoisonValue::get(type); });
    packed.front() = builder_.CreateLoad(word_, heapPointer_);
    const auto types = llvm::map_to_vector(values, [](llvm::Value* value) { return value->getType(); });
    assign(types, registers, [&](size_t index, unsigned position, llvm::Value* address) {
      llvm::Value* value = values[index];
      if (value->getType()->isPointerTy())
        value = llvm::isa<llvm::UndefValue>(value) ? builder_.getInt64(0) : builder_.CreatePtrToInt(value, word_);
      if (address)
        builder_.CreateStore(value, address);
      else
        packed[position] = toRegister(value);
    });
    return packed;
  }

  Values unpack(Types types, Registers registers, llvm::function_ref<llvm::Value*(unsigned position)> read) {
    builder_.CreateStore(read(0), heapPointer_);
    Values values;
    assign(types, registers, [&](size_t index, unsigned position, llvm::Value* address) {
      values.push_back(address ? builder_.CreateLoad(types[index], address)
                               : fromRegister(read(position), types[index]));
    });
    return values;
  }

  llvm::Value* aggregate(llvm::Type* type, llvm::ArrayRef<llvm::Value*> fields) {
    if (!type->isStructTy()) return fields.front();
    llvm::Value* whole = llvm::PoisonValue::get(type);
    for (const auto [index, field] : llvm::enumerate(fields)) whole = builder_.CreateInsertValue(whole, field, index);
    return whole;
  }

  // ---- Bodies ----

  void lower(const Body& body) {
    llvm::Function &original = *body.function, &function = *lowered_[&original];
    function.splice(function.begin(), &original);
    llvm::BasicBlock& entry = function.getEntryBlock();
    builder_.SetInsertPoint(&entry, entry.begin());
    heapPointer_ = builder_.CreateAlloca(word_, nullptr, "heap");
    for (llvm::Instruction& instruction : llvm::instructions(function))
      instruction.replaceUsesOfWith(heapVariable_, heapPointer_);

    const Types params = original.getFunctionType()->params();
    const Values args =
        unpack(params, paramRegisters(&original, params), [&](unsigned position) { return function.getArg(position); });
    for (const auto [param, arg] : llvm::zip(original.args(), args)) param.replaceAllUsesWith(arg);
    for (llvm::ReturnInst* leave : body.returns) lower(*leave);
    for (llvm::CallInst* call : body.calls) lower(*call);

    // With the optimiser off, the program's mutable variables are still in memory too, where the collector is blind.
    codegen::promoteVariables(function);
  }

  void lower(llvm::ReturnInst& leave) {
    builder_.SetInsertPoint(&leave);
    llvm::Value* result = leave.getReturnValue();
    const auto types = resultsOf(result ? result->getType() : builder_.getVoidTy());
    Values values;
    for (unsigned index = 0; index < types.size(); ++index)
      values.push_back(result->getType()->isStructTy() ? builder_.CreateExtractValue(result, index) : result);
    builder_.CreateRet(aggregate(leave.getFunction()->getReturnType(), pack(values, Registers::forValues(types))));
    leave.eraseFromParent();
  }

  void lower(llvm::CallInst& call) {
    builder_.SetInsertPoint(&call);
    llvm::Function* callee = call.getCalledFunction();
    llvm::Value* target = call.getCalledOperand();
    // Given one of several results as its target, a statepoint calls the first of them.
    if (!callee && !llvm::isa<llvm::LoadInst>(target)) target = builder_.CreateFreeze(target);
    Values args(call.args());
    if (callee && !lowered_.contains(callee)) args.insert(args.begin(), std::exchange(target, gate_));
    const auto params = llvm::map_to_vector(args, [](llvm::Value* arg) { return arg->getType(); });
    const Registers registers = paramRegisters(callee, params);

    llvm::CallInst* lowered = builder_.CreateCall(signature(registers, call.getType()), target, pack(args, registers));
    lowered->setCallingConv(convention);
    if (!codegen::mayCollect(call))
      lowered->addFnAttr(llvm::Attribute::get(module_.getContext(), codegen::leafAttribute));
    if (call.doesNotReturn()) lowered->setDoesNotReturn();

    if (call.isMustTailCall()) {
      lowered->setTailCallKind(llvm::CallInst::TCK_MustTail);
      call.getParent()->getTerminator()->eraseFromParent();
      builder_.CreateRet(lowered);
    } else {
      const auto types = resultsOf(call.getType());
      const Values results = unpack(types, Registers::forValues(types),
                                    [&](unsigned position) { return builder_.CreateExtractValue(lowered, position); });
      if (!call.getType()->isVoidTy()) call.replaceAllUsesWith(aggregate(call.getType(), results));
    }
    call.eraseFromParent();
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::Type* word_;
  llvm::GlobalVariable* heapVariable_;
  llvm::Value* gate_;
  llvm::GlobalVariable* overflow_; ///< Stands for the overflow area until its size is known.
  unsigned overflowWords_ = 1;

  llvm::SmallPtrSet<llvm::Function*, 16> padded_;
  Registers padding_;
  llvm::DenseMap<llvm::Function*, llvm::Function*> lowered_;
  llvm::AllocaInst* heapPointer_ = nullptr; ///< The current function's.
};

} // namespace

void lowerCallingConvention(llvm::Module& module, llvm::GlobalVariable* heapPointer) {
  ConventionLowering(module, heapPointer).run();
}

} // namespace funarg::jit::lowering
