#include "jit/codegen/markers.h"

#include "jit/runtime/abi.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {
namespace {

using llvm::Attribute;
using llvm::MemoryEffects;
using runtime::Effect;

constexpr std::array<llvm::StringLiteral, 5> markerNames{"funarg.new", "funarg.new_on_stack", "funarg.new_variable",
                                                         "funarg.release", "funarg.keep_alive"};

llvm::Module& moduleOf(llvm::IRBuilderBase& builder) { return *builder.GetInsertBlock()->getModule(); }

const runtime::Builtin& builtinFor(void (*function)()) {
  return *std::ranges::find(runtime::builtins(), function, &runtime::Builtin::function);
}

llvm::Function* declare(llvm::Module& module, llvm::StringRef name, llvm::Type* result,
                        llvm::ArrayRef<llvm::Value*> args) {
  const auto params = llvm::map_to_vector(args, [](llvm::Value* arg) { return arg->getType(); });
  auto* function = llvm::Function::Create(llvm::FunctionType::get(result, params, false),
                                          llvm::GlobalValue::ExternalLinkage, name, module);
  function->setDoesNotThrow();
  function->addFnAttr(Attribute::NoCallback);
  return function;
}

void givesNewObject(llvm::Function& function) {
  function.addRetAttr(Attribute::NoAlias);
  function.addRetAttr(Attribute::NonNull);
  function.addRetAttr(Attribute::getWithAlignment(function.getContext(), llvm::Align(8)));
}

bool makesObject(Marker marker) { return marker == Marker::New || makesStackObject(marker); }

void describe(llvm::Function& function, Marker marker) {
  llvm::LLVMContext& context = function.getContext();
  function.setWillReturn();
  function.setOnlyAccessesInaccessibleMemory();
  if (makesObject(marker)) {
    givesNewObject(function);
    // Merging two calls would turn their constant operands into variables.
    function.addFnAttr(Attribute::NoMerge);
  }
  if (marker != Marker::New) function.addFnAttr(leafAttribute);
  if (makesStackObject(marker) || marker == Marker::Release) function.addFnAttr("alloc-family", "funarg.stack");
  if (makesStackObject(marker)) {
    const auto kind = llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Uninitialized;
    function.addFnAttr(Attribute::get(context, Attribute::AllocKind, static_cast<uint64_t>(kind)));
    function.addFnAttr(Attribute::getWithAllocSizeArgs(context, 0, std::nullopt));
  }
  if (marker == Marker::Release) {
    function.addFnAttr(Attribute::get(context, Attribute::AllocKind, static_cast<uint64_t>(llvm::AllocFnKind::Free)));
    function.addParamAttr(0, Attribute::AllocatedPointer);
    function.setMemoryEffects(MemoryEffects::inaccessibleOrArgMemOnly());
  }
  if (marker == Marker::Release || marker == Marker::KeepAlive) {
#if LLVM_VERSION_MAJOR >= 21
    function.addParamAttr(0, Attribute::getWithCaptureInfo(context, llvm::CaptureInfo::none()));
#else
    function.addParamAttr(0, Attribute::NoCapture);
#endif
  }
}

void describe(llvm::Function& function, Effect effect) {
  if (effect != Effect::Pure) function.addFnAttr(gatedAttribute);
  if (effect != Effect::Allocates && effect != Effect::Measures) function.addFnAttr(leafAttribute);
  switch (effect) {
  case Effect::Pure:
    function.setDoesNotAccessMemory();
    function.setWillReturn();
    break;
  case Effect::Local: function.setOnlyAccessesInaccessibleMemOrArgMem(); break;
  case Effect::Fails:
    function.setMemoryEffects(MemoryEffects::inaccessibleMemOnly() | MemoryEffects::argMemOnly(llvm::ModRefInfo::Ref));
    function.setDoesNotReturn();
    function.addFnAttr(Attribute::Cold);
    break;
  case Effect::Allocates:
    function.setOnlyAccessesInaccessibleMemory();
    if (function.getReturnType()->isPointerTy()) givesNewObject(function);
    break;
  case Effect::Measures:
  case Effect::Frees: break;
  }
}

} // namespace

llvm::CallInst* emitMarker(llvm::IRBuilderBase& builder, Marker marker, llvm::ArrayRef<llvm::Value*> args) {
  const llvm::StringRef name = markerNames[static_cast<size_t>(marker)];
  llvm::Function* function = moduleOf(builder).getFunction(name);
  if (!function) {
    llvm::Type* result = makesObject(marker) ? referenceType(builder.getContext()) : builder.getVoidTy();
    function = declare(moduleOf(builder), name, result, args);
    describe(*function, marker);
  }
  return builder.CreateCall(function, args);
}

std::optional<Marker> markerOf(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isDeclaration()) return std::nullopt;
  const auto* name = llvm::find(markerNames, callee->getName());
  if (name == markerNames.end()) return std::nullopt;
  return static_cast<Marker>(name - markerNames.begin());
}

bool usesMarker(const llvm::Module& module, Marker marker) {
  return module.getFunction(markerNames[static_cast<size_t>(marker)]) != nullptr;
}

llvm::CallInst* emitBuiltinCall(llvm::IRBuilderBase& builder, void (*function)(), llvm::Type* result,
                                llvm::ArrayRef<llvm::Value*> args) {
  const runtime::Builtin& builtin = builtinFor(function);
  llvm::Function* declaration = moduleOf(builder).getFunction(builtin.symbol);
  if (!declaration) {
    declaration = declare(moduleOf(builder), builtin.symbol, result, args);
    describe(*declaration, builtin.effect);
  }
  return builder.CreateCall(declaration, args);
}

bool callsBuiltin(const llvm::CallInst& call, void (*function)()) {
  return call.getCalledFunction() && call.getCalledFunction()->getName() == builtinFor(function).symbol;
}

llvm::Value* inlineStateField(llvm::IRBuilderBase& builder, size_t offset) {
  auto* type = llvm::ArrayType::get(builder.getInt8Ty(), sizeof(runtime::InlineState));
  auto* state = llvm::cast<llvm::GlobalVariable>(moduleOf(builder).getOrInsertGlobal(runtime::stateSymbol, type));
  state->setDSOLocal(true);
  return builder.CreateConstGEP1_64(builder.getInt8Ty(), state, offset);
}

bool mayCollect(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call && !llvm::isa<llvm::IntrinsicInst>(call) && !call->hasFnAttr(leafAttribute);
}

llvm::MDNode* rarely(llvm::LLVMContext& context) { return llvm::MDBuilder(context).createBranchWeights(1, 1 << 20); }

} // namespace funarg::jit::codegen
