// x86-64. Include target.h, and not this.
#pragma once

#include "jit/runtime/abi.h"

#include <llvm/IR/CallingConv.h>

#include <array>
#include <csignal>

namespace funarg::jit::target {

/// It takes and gives values in the same eleven registers, so the heap pointer stays in rax.
inline constexpr llvm::CallingConv::ID convention = llvm::CallingConv::X86_RegCall;
inline constexpr unsigned wordRegisters = 11, floatRegisters = 8;
inline constexpr const char* floatConstraint = "x";
inline constexpr const char* framePointers = "none";
inline constexpr std::array<const char*, 0> unwantedFeatures{};

inline constexpr uint64_t pageBytes = 4096;
inline constexpr unsigned dwarfStackPointer = 7;
inline constexpr int trapSignal = SIGILL; ///< Of the instruction that stands where no code should come.

/// A frame of a suspended program. Its return address lies just below it.
class Frame {
public:
  /// The innermost one, from the stack pointer that the gate has saved.
  explicit Frame(runtime::Address saved) : bottom_(saved + runtime::wordBytes) {}

  runtime::Address stackPointer() const { return bottom_; }
  runtime::Address resumesAt() const { return runtime::at(bottom_ - runtime::wordBytes); }
  void moveToCaller(uint64_t frameBytes) { bottom_ += frameBytes + runtime::wordBytes; }

private:
  runtime::Address bottom_;
};

} // namespace funarg::jit::target
