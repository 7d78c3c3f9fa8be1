// Infers the type arguments of a call to a generic method.
#pragma once

#include "frontend/csharp/binding/candidates.h"
#include "frontend/csharp/model/program.h"

namespace funarg::frontend::csharp {

class Conversions;
class LambdaBinder;
class MethodGroupBinder;

/// What inference asks about arguments that have no type of their own.
struct FunctionTyping {
  Conversions& conversions;
  LambdaBinder& lambdas;
  MethodGroupBinder& groups;
};

/// `declared` holds the type of each argument's parameter, as it is declared. A lambda whose body is in error leaves
/// that error in `mismatch`.
std::optional<Types> inferTypeArguments(Program& program, FunctionTyping typing, const FunctionUse& use,
                                        const Arguments& arguments, const Types& declared, Mismatch& mismatch);

} // namespace funarg::frontend::csharp
