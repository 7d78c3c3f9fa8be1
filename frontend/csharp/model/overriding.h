// Which method overrides or implements which.
#pragma once

#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

/// Whether they take the same parameters, and as many type parameters.
bool haveSameParameters(const FunctionUse& a, const FunctionUse& b);
/// The method of a base class that `use` overrides, or none.
std::optional<FunctionUse> overriddenBy(Program& program, const FunctionUse& use);
/// The virtual method that `use` overrides at any distance, or else `use`.
FunctionUse slotOf(Program& program, FunctionUse use);
/// What runs when a virtual method, or one of an interface, is called on an object of exactly `type`. It may be
/// abstract, and by variance its signature may differ. None if the type lacks it.
std::optional<FunctionUse> implementationOf(Program& program, const Type* type, const FunctionUse& method);
/// Refuses a type with an override of nothing, or that lacks a member that it must have. Gives its overrides and
/// explicit implementations the constraints that they inherit.
void checkInheritance(Program& program, TypeSymbol& symbol);

} // namespace funarg::frontend::csharp
