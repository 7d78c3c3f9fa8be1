// Turns the IR's own failures into exceptions, in just the code that a handler can reach.
//
//     let x = a[i];        if uint64(i) >= uint64(len(a)) { throw IndexOutOfRangeException }
//                          let x = a[i];
//
// All other code keeps the plain operations, and so pays nothing for the program's handlers.
#pragma once

#include "ir/module.h"

namespace funarg::frontend::csharp {

/// Each takes nothing and throws. If no handler wants the exception, it gives the message to fail with.
struct FaultThrowers {
  ir::FuncId nullReference, indexOutOfRange, divideByZero, negativeLength;
};

void throwOnFaults(ir::Module& module, const FaultThrowers& throwers);

} // namespace funarg::frontend::csharp
