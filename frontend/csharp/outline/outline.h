// Outlines every function of a program, also of one that cannot run: its scopes, its loops, its lambdas and the
// variables that they mention, as IR that a conversion can plan but that computes nothing.
//
//     void F(int n) { foreach (var x in Load()) x.Run(() => n); }      fn F() { let n = 0; loop { let x = ...;
//                                                                                 opaque(() => opaque(n)); } }
#pragma once

#include "frontend/csharp/instantiation/origins.h"
#include "frontend/csharp/model/program.h"
#include "frontend/outline.h"

namespace funarg::frontend::csharp {

/// The user's code must be bound, and may hold what is unknown.
Outline outlineProgram(Program& program, Origins& origins);

} // namespace funarg::frontend::csharp
