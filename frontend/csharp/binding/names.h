// Looks up simple names and members.
#pragma once

#include "frontend/csharp/binding/unit.h"

namespace funarg::frontend::csharp {

class Conversions;
class ExpressionBinder;
class FunctionBinder;
class LocalNames;
class MethodGroupBinder;

/// What a name stands for.
struct Meaning {
  Expr* value = nullptr;
  TypeOrNamespace container;
};

class NameLookup : BindingUnit {
public:
  NameLookup(const BindingUnit& unit, Conversions& conversions, ExpressionBinder& expressions,
             FunctionBinder& functions, LocalNames& locals, MethodGroupBinder& groups)
      : BindingUnit(unit), conversions_(conversions), expressions_(expressions), functions_(functions), locals_(locals),
        groups_(groups) {}

  Meaning bindMeaning(const ast::Expr& syntax);
  Meaning bindName(const ast::Identifier& syntax);
  Meaning bindMemberAccess(const ast::MemberAccess& syntax);
  Expr* instanceMember(Expr* receiver, const ast::Name& name, const Types& typeArguments = {});
  Expr* memberOf(const MemberGroup& members, MethodGroup lookup);
  Expr* fieldAccess(Expr* receiver, Field& field, const Type* owner);
  const MemberGroup* findVisibleMembers(const Type* type, const std::string& name);
  void requireAccessible(const Member& member);
  [[noreturn]] void rejectMissingMember(const Type* type, const ast::Name& name, bool isStatic);

private:
  const Type* typeNamedLikeValue(const ast::MemberAccess& syntax);
  Expr* primaryParameter(const std::string& name);

  Conversions& conversions_;
  ExpressionBinder& expressions_;
  FunctionBinder& functions_;
  LocalNames& locals_;
  MethodGroupBinder& groups_;
};

} // namespace funarg::frontend::csharp
