// The members that the compiler adds to a record.
#pragma once

#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

/// The method through which `with` copies a record that is a class. No program has a use for its name.
inline constexpr const char* recordCloneName = "__Clone";

/// Their C# text, in the form of a class of the same name. The record's own members must have been declared. The text
/// names types by aliases, which this adds to the record's `Members`.
std::string recordMembersOf(Program& program, TypeSymbol& record);

} // namespace funarg::frontend::csharp
