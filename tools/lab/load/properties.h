// A project's properties, and the texts and conditions that refer to them.
//
// Without MSBuild, some values cannot be known: those that the SDK or the environment sets, and the results of
// functions. That is no error in itself. Such a value is absent, and so is all that is computed from it.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <optional>
#include <string>

namespace funarg::lab {

class Properties {
public:
  using Value = std::optional<std::string>;

  void set(llvm::StringRef name, Value value) { values_[name.lower()] = std::move(value); }
  Value get(llvm::StringRef name) const { return values_.lookup(name.lower()); }

  /// Replaces each `$(Name)`.
  Value expand(llvm::StringRef text) const;
  /// Decides a `Condition`. An empty one holds.
  std::optional<bool> holds(llvm::StringRef condition) const;

private:
  llvm::StringMap<Value> values_;
};

} // namespace funarg::lab
