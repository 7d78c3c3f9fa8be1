// What the built-ins ask of a run's heap, whichever way it is managed.
#pragma once

#include "jit/runtime/abi.h"

namespace funarg::jit::runtime {

class Memory {
public:
  virtual ~Memory() = default;

  // Each allocation gives 0 when the heap is full.
  /// Uninitialised memory, for inline allocation that has found none. That has moved the heap pointer down already.
  virtual Address allocateSlowly(uint64_t bytes) = 0;
  /// A sequence of zeroes.
  virtual Address allocateSequence(uint64_t headerWord, uint64_t length) = 0;

  virtual uint64_t allocatedBytes() const = 0;
  /// Frees all that it can, and gives the bytes that are left.
  virtual uint64_t measureLiveBytes() = 0;
  /// 0 for null and for a static object.
  virtual int32_t identityHash(Address object) = 0;
  virtual uint64_t newWeak(Address object) = 0;
  /// Null for a number that is no handle.
  virtual Address readWeak(uint64_t handle) const = 0;

  /// Instrumented code has made a closure, an environment or a cell.
  virtual void noticeCapture() {}
  /// Completes the statistics. `reachedEnd` says that the program is suspended at its exit, and can be measured.
  virtual void finish(bool reachedEnd) = 0;
};

} // namespace funarg::jit::runtime
