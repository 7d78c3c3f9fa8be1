// Gives syntax its meaning: resolves names and overloads, infers and checks types, and builds the typed tree.
#pragma once

#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

/// Binds and checks the user's code. Afterwards each of their functions has its body, and each constant its value.
void bindUserCode(Program& program);
/// The same for the library, which only a program that is to be lowered needs.
void bindLibrary(Program& program);

} // namespace funarg::frontend::csharp
