// Binds the bodies of members, and the constants that declarations hold.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class CallBinder;
class CreationBinder;
class ExpressionBinder;
class LocalNames;
class MachineBinder;
class NameLookup;
class StatementBinder;

class FunctionBinder : BindingUnit {
public:
  FunctionBinder(const BindingUnit& unit, CallBinder& calls, CreationBinder& creation, ExpressionBinder& expressions,
                 LocalNames& locals, MachineBinder& machines, NameLookup& names, StatementBinder& statements)
      : BindingUnit(unit), calls_(calls), creation_(creation), expressions_(expressions), locals_(locals),
        machines_(machines), names_(names), statements_(statements) {}

  void bindMembers(TypeSymbol& symbol);
  /// Binds a member's body, unless that is done.
  void bindBody(Function& function);
  Expr* constantOf(Field& field);
  void enterFunction(Function& function);
  /// A lambda's is finished once it is converted.
  void bindFunctionBody(Function& function);
  Expr* bindConstant(const ast::Expr& syntax, const Type* type);
  Expr* defaultArgument(Function& function, const Parameter& parameter, const Type* type);

private:
  void bindWrittenBody(Function& function, const Type* result);
  void bindConstructor(Function& function);
  void bindChainedCall(Function& function, const Type* type);
  Expr* chainedCall(Function& function, const Type* type);
  void bindAutomaticAccessor(Function& function);
  void bindFieldInitializers(Function& function);
  void bindTopLevel(Function& function);
  Context constantContext(TypeSymbol* owner, Function* within);

  CallBinder& calls_;
  CreationBinder& creation_;
  ExpressionBinder& expressions_;
  LocalNames& locals_;
  MachineBinder& machines_;
  NameLookup& names_;
  StatementBinder& statements_;
  std::vector<const ast::Expr*> defaultsBeingBound_;
};

} // namespace funarg::frontend::csharp
