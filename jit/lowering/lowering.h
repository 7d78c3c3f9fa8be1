// Turns optimised LLVM IR, as codegen/markers.h describes it, into IR that the collector can run. No optimiser may run
// afterwards: from here on, references pass through integers that are valid only until the next call.
#pragma once

#include "jit/runtime/image.h"

#include <llvm/IR/PassManager.h>

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace funarg::jit::lowering {

/// Runs the steps below, in their order.
void lower(llvm::Module& module, const runtime::Metadata& metadata, bool optimizes,
           llvm::ModuleAnalysisManager& analyses);

/// Marks each call that cannot reach the collector, so that its caller need not put its references in the frame.
void markLeafCalls(llvm::Module& module, const runtime::Metadata& metadata);

/// Undoes what hid one unit from another, and a function from the optimiser.
void linkUnits(llvm::Module& module);

/// Replaces the markers that make objects with inline code, and adds write barriers. The code keeps the heap pointer
/// in the variable that this gives.
llvm::GlobalVariable* expandHeapOperations(llvm::Module& module, const runtime::Metadata& metadata, bool optimizes);

/// Gives every function and call its machine signature, and passes `heapPointer` along in a register.
void lowerCallingConvention(llvm::Module& module, llvm::GlobalVariable* heapPointer);

/// Makes a statepoint of each call that may collect.
void insertSafepoints(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);

} // namespace funarg::jit::lowering
