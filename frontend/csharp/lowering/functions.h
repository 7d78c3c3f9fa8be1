// Asks for the functions that a program uses, from its entry point outwards, and initialises classes.
#pragma once

#include "frontend/csharp/lowering/unit.h"

namespace funarg::frontend::csharp {

class BodyLowering;
class CallLowering;
class HandlerLowering;
class VirtualCalls;

/// Makes the body of a helper from its parameters.
using Body = std::function<Atom(const Atoms&)>;

class FunctionLowering : LoweringUnit {
public:
  FunctionLowering(const LoweringUnit& unit, BodyLowering& bodies, CallLowering& calls, HandlerLowering& handlers,
                   VirtualCalls& virtuals)
      : LoweringUnit(unit), bodies_(bodies), calls_(calls), handlers_(handlers), virtuals_(virtuals) {}

  /// Adds the entry function, and all that it reaches, to the module.
  void lowerProgram(Function& entry);
  ir::FuncId functionFor(const FunctionUse& use, bool creates = false);
  ir::FuncId helper(const InstanceKey& key, const ir::FunctionType& type, const Body& body);
  ir::Block helperBody(const std::vector<ir::TypeId>& params, const Body& body);
  /// Calls a helper that `body` defines once for each name and type.
  Atom callHelper(const std::string& name, const Type* type, const Type* result, Atoms args, const Body& body);
  Atom callLibrary(const std::string& owner, const std::string& name, Atoms args, Types typeArguments = {});
  void initializeClass(const Type* type, bool forField);
  /// Throws a `System.<exception>`. If nothing can catch it, no code is spent on making it.
  void raise(const std::string& exception, const std::string& message);

private:
  void initializeCatching(const Type* type, ir::GlobalId flag, ir::FuncId initializer);
  BodyLowering& bodies_;
  CallLowering& calls_;
  HandlerLowering& handlers_;
  VirtualCalls& virtuals_;
  std::map<const Type*, ir::GlobalId> initializedFlags_; ///< None for a class that is initialised at the start.
  std::vector<ir::FuncId> eagerInitializers_;
};

} // namespace funarg::frontend::csharp
