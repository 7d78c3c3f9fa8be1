// What the C# compiler's rules for caching delegates ask about the source, and what reports do, that the IR does not
// show. A conversion drops it.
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

/// A member or a local function, as it was declared.
struct DeclaredFunction {
  std::string path;  ///< From its namespace on, with dots: "Shop.Router.Route". A constructor has its class's name.
  std::string title; ///< For a sentence: "Route", or "the constructor of Router".
  bool initializesClass = false;
  bool isIterator = false;
};

struct CSharpTraits {
  /// The user's functions, and the library's static constructors.
  std::unordered_map<OriginId, DeclaredFunction> functions;
  /// By the variable that a `Lambda` or a `FunctionRef` binds, since instantiations differ.
  std::unordered_map<VarId, CacheTraits> caching;
  /// The blocks whose scope declares a variable, a constant or a temporary.
  std::unordered_set<OriginId> declaringScopes;
  /// The blocks that belong to the loop in them, as does that of the variable in `for (int i = 0; ...)`.
  std::unordered_set<OriginId> loopScopes;

  CacheTraits cachingOf(VarId value) const { return caching.contains(value) ? caching.at(value) : CacheTraits{}; }
};

} // namespace funarg::ir
