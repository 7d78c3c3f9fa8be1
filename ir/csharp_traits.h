// What the C# compiler's rules for caching delegates ask about the source, and the IR does not show. Only the `roslyn`
// conversions read it, and it means nothing after a conversion.
#pragma once

#include "ir/origin.h"

#include <string>
#include <unordered_map>
#include <unordered_set>

namespace funarg::ir {

struct CacheTraits {
  /// For a lambda, the class whose one target object its non-capturing lambdas share; empty for none. For a
  /// `FunctionRef`, the converting class and delegate type: sites that agree on it and on the function share a slot.
  std::string owner;
  bool neverCached = false;
};

struct CSharpTraits {
  /// By the variable that a `Lambda` or a `FunctionRef` binds, since instantiations differ.
  std::unordered_map<VarId, CacheTraits> caching;
  /// The blocks whose scope declares a variable, a constant or a temporary.
  std::unordered_set<OriginId> declaringScopes;
  /// The blocks that belong to the loop in them, as does that of the variable in `for (int i = 0; ...)`.
  std::unordered_set<OriginId> loopScopes;

  CacheTraits cachingOf(VarId value) const { return caching.contains(value) ? caching.at(value) : CacheTraits{}; }
};

} // namespace funarg::ir
