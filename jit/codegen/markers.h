// What the code generator leaves for jit/lowering to finish after LLVM's optimiser has run.
//
// Until then, making an object is an opaque call, a store needs no barrier, and a function takes and gives any number
// of values. The optimiser sees through all of that far better than through the code that it becomes.
#pragma once

#include "jit/runtime/builtins.h"

#include <llvm/IR/IRBuilder.h>

namespace funarg::jit::codegen {

/// The type of the pointers that the collector follows.
inline llvm::PointerType* referenceType(llvm::LLVMContext& context) { return llvm::PointerType::get(context, 1); }
inline bool isReference(const llvm::Type* type) { return type->getScalarType() == referenceType(type->getContext()); }

enum class Marker : uint8_t {
  /// (bytes, header, length) -> an uninitialised heap object. The optimiser may not delete it.
  New,
  /// The same in the frame. The optimiser deletes it if it can.
  NewOnStack,
  /// The same for a variable or a filter's link. Its header is left to the lowering, and engine/variable_promotion.h
  /// may take it apart.
  NewVariable,
  /// (object) Ends the life of a stack object.
  Release,
  /// (object) Does nothing, but is a use that the optimiser must keep.
  KeepAlive,
};

inline bool makesStackObject(std::optional<Marker> marker) {
  return marker == Marker::NewOnStack || marker == Marker::NewVariable;
}

llvm::CallInst* emitMarker(llvm::IRBuilderBase& builder, Marker marker, llvm::ArrayRef<llvm::Value*> args);
std::optional<Marker> markerOf(const llvm::Value& value);
bool usesMarker(const llvm::Module& module, Marker marker);

/// A call to a function of runtime/builtins.h.
llvm::CallInst* emitBuiltinCall(llvm::IRBuilderBase& builder, void (*function)(), llvm::Type* result,
                                llvm::ArrayRef<llvm::Value*> args);

template <class Result, class... Params, class... Args>
llvm::CallInst* emitBuiltin(llvm::IRBuilderBase& builder, Result (*function)(Params...), Args*... args) {
  static_assert(sizeof...(Params) == sizeof...(Args));
  llvm::Type* result = builder.getInt64Ty();
  if (std::is_void_v<Result>) result = builder.getVoidTy();
  if (std::is_floating_point_v<Result>) result = builder.getDoubleTy();
  if (std::is_pointer_v<Result>) result = referenceType(builder.getContext());
  return emitBuiltinCall(builder, reinterpret_cast<void (*)()>(function), result, {args...});
}

bool callsBuiltin(const llvm::CallInst& call, void (*function)());

template <class Function> bool callsBuiltin(const llvm::CallInst& call, Function* function) {
  return callsBuiltin(call, reinterpret_cast<void (*)()>(function));
}

/// The address of the `runtime::InlineState` field at `offset`.
llvm::Value* inlineStateField(llvm::IRBuilderBase& builder, size_t offset);

/// Whether the collector may run during `instruction`: a call that is not marked as a leaf.
bool mayCollect(const llvm::Instruction& instruction);

/// Weights for a branch whose first target is all but never taken.
llvm::MDNode* rarely(llvm::LLVMContext& context);

/// On a call or a function: LLVM's word for one that cannot reach the collector.
inline constexpr const char* leafAttribute = "gc-leaf-function";
/// On a built-in that is called through the gate.
inline constexpr const char* gatedAttribute = "funarg-gated";
/// On a function: its `ir::FuncId`.
inline constexpr const char* functionIdAttribute = "funarg-id";
/// On a declaration through which one unit calls a function of another: the name of that function.
inline constexpr const char* importAttribute = "funarg-imports";
/// On a function that was split off a long one.
inline constexpr const char* partAttribute = "funarg-part";

} // namespace funarg::jit::codegen
