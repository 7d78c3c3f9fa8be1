// The names that the C# compiler gives to what it makes of one member's closures, and the way from a function to each.
//
//     <>c__DisplayClass3_0    the first display class of member 3    CS$<>8__locals0    a variable that holds one
//     <Run>b__3_1             its second function, a lambda           <>9__3_1           the cache of its delegate
//     <Run>g__Add|3_1         the same, as a local function           <>4__this          the field for `this`
#pragma once

#include "frontend/csharp/instantiation/origins.h"
#include "frontend/csharp/listing/inventory.h"
#include "frontend/lowered_csharp.h"

#include <llvm/ADT/MapVector.h>

#include <list>

namespace funarg::frontend::csharp {

struct NamedDisplayClass {
  Inventory::OpenedScope opened;
  std::string type;     ///< With its type parameters.
  std::string variable; ///< In the function that makes it.
  std::vector<const Variable*> fields;
  const NamedDisplayClass* parent = nullptr;
  std::string parentField;
  bool holdsThis = false, isStruct = false;
};

struct NamedFunction {
  Inventory::Nested nested;
  std::string method;
  std::string cache; ///< Empty if its delegate is not cached.
  const NamedDisplayClass* target = nullptr;
  std::string sharedTarget; ///< The type, if it has one.
  bool targetsThis = false;
  std::vector<const NamedDisplayClass*> structs;
};

class ClosureNames {
public:
  ClosureNames(const Function& member, size_t ordinal, const Inventory& inventory, const Origins& origins,
               const ClosureLayout& layout);

  const std::list<NamedDisplayClass>& displayClasses() const { return displayClasses_; }
  auto functions() const { return llvm::make_second_range(functions_); }
  /// Null for a member, and for a function in code that never runs.
  const NamedFunction* find(const Function* function) const;
  /// Null if the variable is not captured.
  const NamedDisplayClass* homeOf(const Variable* variable) const { return homes_.lookup(variable); }

  // Expressions for use within `user`.
  std::string pathTo(const NamedDisplayClass& displayClass, const Function& user) const;
  std::string pathToThis(const Function& user) const;
  /// The method with its target.
  std::string pathTo(const NamedFunction& function, const Function& user) const;

private:
  std::list<NamedDisplayClass> displayClasses_;
  llvm::MapVector<const Function*, NamedFunction> functions_;
  llvm::DenseMap<const Variable*, const NamedDisplayClass*> homes_;
};

/// "<T, U>", for a function and those around it. Empty if none is generic.
std::string typeParametersOf(const Function* function);

} // namespace funarg::frontend::csharp
