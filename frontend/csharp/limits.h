// Limits that stop a program whose compilation would not end, or would take exponential time.
#pragma once

#include "frontend/csharp/error.h"

namespace funarg::frontend::csharp {

struct Limit {
  size_t most;
  const char* what;

  void check(size_t count, SourceLoc where) const {
    if (count > most) fail(where, "this passes the limit of " + std::to_string(most) + " " + what);
  }
};

inline constexpr Limit typeSizeLimit{1000, "parts in one type; generics or tuples may be growing without end"};
inline constexpr Limit instantiationLimit{100'000, "generic instantiations; generics may be expanding without end"};
inline constexpr Limit stringConstantLimit{65'536, "bytes in a string constant that is made with `+`"};
inline constexpr Limit labelLimit{5000, "labels in one block"};
inline constexpr Limit lambdaTypingLimit{5000, "typings of one lambda; write the parameter types of those around it"};

} // namespace funarg::frontend::csharp
