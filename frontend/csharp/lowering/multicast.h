// The chains of delegates that `+` builds.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class DelegateLowering;
class FunctionLowering;
class ObjectLowering;

struct Chain {
  ir::TypeId record;
  ir::FuncId invoker;
};

class MulticastLowering : LoweringUnit {
public:
  MulticastLowering(const LoweringUnit& unit, DelegateLowering& delegates, FunctionLowering& functions,
                    ObjectLowering& objects)
      : LoweringUnit(unit), delegates_(delegates), functions_(functions), objects_(objects) {}

  Chain chainFor(const Type* type);
  Atom chainField(Atom delegate, const Type* type, uint32_t field);
  Atom combine(const std::string& how, const Type* type, const Atoms& args);

private:
  DelegateLowering& delegates_;
  FunctionLowering& functions_;
  ObjectLowering& objects_;
  std::map<const Type*, Chain> chains_;
};

} // namespace funarg::frontend::csharp
