// Asks for the functions that a program uses, from its entry point outwards, and initialises classes.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;

/// Makes the body of a helper from its parameters.
using Body = std::function<Atom(const Atoms&)>;

class FunctionLowering : LoweringUnit {
public:
  FunctionLowering(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls) {}

  /// Adds the entry function, and all that it reaches, to the module.
  void lowerProgram(Function& entry);
  ir::FuncId functionFor(const FunctionUse& use, const Aliases& aliases = {}, bool creates = false);
  ir::FuncId helper(const InstanceKey& key, const ir::FunctionType& type, const Body& body);
  ir::Block helperBody(const std::vector<ir::TypeId>& params, const Body& body);
  /// Calls a helper that `body` defines once for each name and type.
  Atom callHelper(const std::string& name, const Type* type, const Type* result, Atoms args, const Body& body);
  Atom callLibrary(const std::string& owner, const std::string& name, Atoms args, Types typeArguments = {});
  void initializeClass(const Type* type, bool forField);
  std::vector<uint32_t> shapesOf(const Aliases& aliases);

private:
  BodyLowering& bodies_;
  CallLowering& calls_;
  std::map<const Type*, ir::GlobalId> initializedFlags_; ///< None for a class that is initialised at the start.
  std::vector<ir::FuncId> eagerInitializers_;
};

} // namespace funarg::frontend::csharp
