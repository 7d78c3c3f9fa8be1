// Where each suspended frame keeps its pointers: LLVM's stack map section, rearranged for a quick walk.
#pragma once

#include "ir/ids.h"
#include "jit/runtime/mapping.h"

#include <llvm/Support/Error.h>

#include <span>

namespace funarg::jit::runtime {

/// One call that may collect. Offsets count from the caller's stack pointer.
class Safepoint {
public:
  uint32_t frameBytes() const { return words_[FrameBytes]; }
  ir::FuncId function() const { return {words_[Function]}; }
  /// The offsets of the slots that point to the start of an object, or are null.
  std::span<const uint32_t> pointers() const { return {words_ + Offsets, words_[PointerCount]}; }
  /// The offsets of this frame's own objects that it will use again.
  std::span<const uint32_t> objects() const { return {std::to_address(pointers().end()), words_[ObjectCount]}; }
  /// Pairs of offsets: a slot that points into an object, and the one of `pointers` that points to its start.
  std::span<const uint32_t> interiors() const { return {std::to_address(objects().end()), words_[InteriorCount]}; }

private:
  friend class StackMap;
  enum Word : uint8_t { FrameBytes, Function, PointerCount, ObjectCount, InteriorCount, Offsets };

  explicit Safepoint(const uint32_t* words) : words_(words) {}
  const uint32_t* words_;
};

class StackMap {
public:
  /// Reads the linked `section`, whose records lie in `code` and have their function's `FuncId` as their id.
  static llvm::Expected<StackMap> parse(Range section, Range code);

  Safepoint find(Address returnAddress) const { return Safepoint(&words_[index_[slotOf(returnAddress)]]); }

private:
  /// No call is shorter than two bytes, so no two return addresses share a slot.
  uint64_t slotOf(Address returnAddress) const { return (returnAddress - codeStart_) / 2; }

  Address codeStart_ = 0;
  std::vector<uint32_t> index_;
  std::vector<uint32_t> words_;
};

} // namespace funarg::jit::runtime
