// Decides which calls are virtual, and fills in the classes' tables of methods.
//
// A call is direct only where .NET's JIT could tell as much from the receiver's own type. The rest is left to the
// strategies, so that an interface and a delegate start level.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;
class FunctionLowering;
class Intrinsics;

struct Callee {
  FunctionUse use;
  bool isVirtual = false;
  const Type* receiver = nullptr; ///< What a virtual call knows its receiver to be.
};

class VirtualCalls : LoweringUnit {
public:
  VirtualCalls(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls, FunctionLowering& functions,
               Intrinsics& intrinsics)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls), functions_(functions), intrinsics_(intrinsics) {}

  /// `receiver` and `resolvedIn` may be null. See `Call`.
  Callee resolve(const FunctionUse& use, const Type* receiver, const Type* resolvedIn);
  /// What `method` is for an object of exactly `type`. A value inherits through its box.
  FunctionUse targetIn(const Type* type, const FunctionUse& method);
  Atom invoke(const Callee& callee, Atoms args);
  /// A function that takes an object of `target`'s class, or a box of its struct, and then follows `wanted`. A static
  /// method takes no object, unless `takesReceiver` says that its first parameter is one.
  ir::FuncId entryFor(const FunctionUse& target, const Signature& wanted, bool takesReceiver);
  /// Gives every class so far the methods that may be called on it.
  void fillTables();

private:
  struct Slot {
    ir::SelectorId selector;
    llvm::SetVector<const Type*> receivers;
    SourceLoc where;
  };

  ir::FuncId tableEntry(const Type* type, const FunctionUse& slot);

  BodyLowering& bodies_;
  CallLowering& calls_;
  FunctionLowering& functions_;
  Intrinsics& intrinsics_;
  std::map<FunctionUse, size_t> slotIndices_;
  std::vector<std::pair<FunctionUse, Slot>> slots_;
};

} // namespace funarg::frontend::csharp
