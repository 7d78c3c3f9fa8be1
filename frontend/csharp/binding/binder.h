// Gives syntax its meaning: resolves names and overloads, infers and checks types, and builds the typed tree.
#pragma once

#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

/// Binds and checks the user's code. Afterwards each of their functions has its body, each constant its value, and
/// `program` its `libraryBinder`.
void bindUserCode(Program& program);

} // namespace funarg::frontend::csharp
