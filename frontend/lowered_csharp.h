// Prints C# with its closures lowered, as the C# compiler lowers them and with that compiler's names.
#pragma once

#include "frontend/csharp/syntax/settings.h"
#include "ir/module.h"
#include "ir/source.h"

#include <set>

namespace funarg::frontend {

/// What a conversion has planned for an outline. Everything goes by its origin, and a display class by its scope's.
struct ClosureLayout {
  struct DisplayClass {
    std::vector<ir::OriginId> variables;
    ir::OriginId parent; ///< May be none.
    bool holdsThis = false;
    bool isStruct = false;
  };
  /// With no target of any kind, it is a static method.
  struct Function {
    ir::OriginId target;
    bool targetsThis = false;
    bool hasSharedTarget = false;
    std::vector<ir::OriginId> structs; ///< It takes these by reference.
  };
  std::map<ir::OriginId, DisplayClass> displayClasses;
  std::map<ir::OriginId, Function> functions;
  std::set<ir::OriginId> cached; ///< Lambdas and method groups.
};

/// Gives the source, with all else as it was written. Like `surveyCSharp`, it does not need the libraries.
llvm::Expected<std::string> printLoweredCSharp(const ir::Sources& sources, csharp::Settings settings,
                                               llvm::function_ref<ClosureLayout(const ir::Module& outline)> plan);

} // namespace funarg::frontend
