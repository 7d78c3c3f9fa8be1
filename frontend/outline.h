// What can be said of C# without running it, or even having all of it.
#pragma once

#include "ir/module.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace funarg::frontend {

/// Something about a lambda or a local function that the files at hand do not settle, or that the IR does not show.
struct Caveat {
  enum class Kind : uint8_t {
    IsExpressionTree,    ///< It is built anew on each evaluation, and no delegate is made.
    MayBeExpressionTree, ///< The type that it is converted to is unknown.
    UsesUndeclaredName,  ///< If `name` is a variable or a member of `this`, it captures that too.
  };
  Kind kind;
  ir::Origin function;
  std::string name;
};

/// What it takes to rewrite the source around its functions. Types are spelt as C#.
struct Spellings {
  struct Function {
    ir::SourceLoc start;      ///< Of a lambda or a method group. For a local function, its name.
    std::string delegateType; ///< Empty for a local function.
    bool mayBeStatic = false; ///< It mentions no variable from outside, not even in code that never runs.
  };
  std::map<ir::SourceLoc, Function> functions;        ///< By the position that the IR gives them.
  std::map<ir::SourceLoc, std::string> variableTypes; ///< Of the captured variables.
};

struct Outline {
  /// It has no entry point. Generic code is there once, every function value has one type, and no function takes a
  /// parameter but its receiver: the others are plain variables. Records are named as the C# types are written.
  ir::Module module;
  std::vector<Caveat> caveats;
  /// The types whose size is open, since they are unknown, are type parameters, or hold one of those by value. Each
  /// stands in the module as a word.
  std::set<ir::TypeId> unsized;
  Spellings spellings;
};

} // namespace funarg::frontend
