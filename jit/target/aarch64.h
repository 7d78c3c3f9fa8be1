// AArch64. Include target.h, and not this.
#pragma once

#include "jit/runtime/abi.h"

#include <llvm/IR/CallingConv.h>

#include <array>
#include <csignal>

namespace funarg::jit::target {

/// LLVM gives results in all eight argument registers too, so the heap pointer stays in x0.
inline constexpr llvm::CallingConv::ID convention = llvm::CallingConv::C;
inline constexpr unsigned wordRegisters = 8, floatRegisters = 8;
inline constexpr const char* floatConstraint = "w";
/// A function saves its return address wherever it likes, and only its frame record says where.
inline constexpr const char* framePointers = "non-leaf";
/// A spilled scalable vector would leave a frame with no fixed size.
inline constexpr std::array unwantedFeatures{"sve", "sve2", "sme"};

/// The largest that Linux uses. Its multiples are those of 4 and 16 KiB too.
inline constexpr uint64_t pageBytes = 64 << 10;
inline constexpr unsigned dwarfStackPointer = 31;
inline constexpr int trapSignal = SIGTRAP; ///< Of the instruction that stands where no code should come.

/// A frame of a suspended program. The record of the function that it called holds the address of its own record, and
/// then where it resumes.
class Frame {
public:
  /// The innermost one, from the stack pointer that the gate has saved. That points to the gate's record.
  explicit Frame(runtime::Address saved) : bottom_(saved + 2 * runtime::wordBytes), calleeRecord_(saved) {}

  runtime::Address stackPointer() const { return bottom_; }
  runtime::Address resumesAt() const { return runtime::at(calleeRecord_ + runtime::wordBytes); }
  void moveToCaller(uint64_t frameBytes) {
    bottom_ += frameBytes;
    calleeRecord_ = runtime::at(calleeRecord_);
  }

private:
  runtime::Address bottom_, calleeRecord_;
};

} // namespace funarg::jit::target
