// The types that the program makes objects of, and which of them each place of a more general type can hold.
//
// An object needs a class in the IR only if something may ask for it, which is known once all is lowered. So
// allocations and type tests are noted here as they are made, and get their classes at the end.
#pragma once

#include "frontend/csharp/instantiation/subtype_keys.h"
#include "frontend/csharp/model/program.h"
#include "ir/module.h"

#include <llvm/ADT/MapVector.h>

namespace funarg::frontend::csharp {

/// The library's class for the object in which a value or a delegate is kept as an `object`, or null if it needs none.
const Type* boxClassOf(Program& program, const Type* type);

class Classes {
public:
  explicit Classes(Program& program) : program_(program) {}

  /// `type` is that of the value, for a box.
  void noteAllocation(ir::VarId object, const Type* type);
  /// Says that a value of `type` is held as an `object` or an interface.
  void expose(const Type* type);
  /// The same for objects of just that type, which the program makes.
  void exposeExactly(const Type* type);
  /// Says that a value of `type` is the target of a delegate, and so is exposed if the program asks for any target.
  void noteTarget(const Type* type);
  void exposeTargets();
  /// `test` is an `IsInstance` of a value of type `known`.
  void noteTest(ir::VarId test, const Type* known, const Type* wanted, bool isExact) {
    tests_[test] = {known, wanted, isExact};
  }
  void addMethod(const Type* type, ir::SelectorId selector, ir::FuncId function) {
    methods_[type][selector] = function;
  }
  bool hasMethod(const Type* type, ir::SelectorId selector) {
    return methods_.contains(type) && methods_[type].contains(selector);
  }

  bool isInstance(const Type* exact, const Type* wanted);
  /// The exact types that a value of `known` can have, so far.
  Types instancesOf(const Type* known);
  /// It grows whenever `instancesOf` may give more.
  size_t version() const { return made_.size() + exposedCount_; }

  void applyTo(ir::Module& module);

private:
  struct Test {
    const Type* known;
    const Type* wanted;
    bool isExact;
  };

  void add(const Type* type);
  Types madeSubtypesOf(const Type* known);

  Program& program_;
  llvm::MapVector<const Type*, bool> made_; ///< With whether each is exposed.
  size_t exposedCount_ = 0;
  llvm::SetVector<const Type*> exposed_, targets_;
  std::map<SubtypeKey, Types> madeByKey_, exposedByKey_;
  bool exposesTargets_ = false;
  llvm::DenseMap<std::pair<const Type*, const Type*>, bool> instances_;
  std::unordered_map<ir::VarId, const Type*> allocations_;
  std::unordered_map<ir::VarId, Test> tests_;
  std::map<const Type*, std::map<ir::SelectorId, ir::FuncId>> methods_;
};

} // namespace funarg::frontend::csharp
