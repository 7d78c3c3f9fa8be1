// The library's `extern` methods on delegates: the chains that `+` builds, and what a delegate is made of.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class DelegateLowering;
class FunctionLowering;

class DelegateIntrinsics : LoweringUnit {
public:
  DelegateIntrinsics(const LoweringUnit& unit, DelegateLowering& delegates, FunctionLowering& functions)
      : LoweringUnit(unit), delegates_(delegates), functions_(functions) {}

  /// `type` is that of the delegate.
  Atom intrinsic(const std::string& name, const Type* type, const Atoms& args);

private:
  struct Chain {
    ir::TypeId record;
    ir::FuncId invoker;
  };

  Chain chainFor(const Type* type);
  Atom chainField(Atom delegate, const Type* type, uint32_t field);
  Atom tagOf(Atom delegate);
  /// Looks a delegate's method up in a table that `factOf` fills. It gives null where it has nothing to say.
  Atom factAbout(Atom delegate, const std::string& name,
                 std::optional<std::string> (*factOf)(const DelegateTags::Method&));

  DelegateLowering& delegates_;
  FunctionLowering& functions_;
  std::map<const Type*, Chain> chains_;
};

} // namespace funarg::frontend::csharp
