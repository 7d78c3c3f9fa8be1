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

/// The members that one name reaches in a type and its supertypes: a field or a property, or else methods.
struct FoundMembers {
  const MemberGroup* value = nullptr;
  const Type* owner = nullptr;          ///< That of `value`.
  std::vector<FunctionUse> methods;     ///< An override stands for the methods that it overrides.
  const Member* inaccessible = nullptr; ///< One of the user's that was passed over.

  explicit operator bool() const { return value || !methods.empty(); }
};

class NameLookup : BindingUnit {
public:
  NameLookup(const BindingUnit& unit, Conversions& conversions, ExpressionBinder& expressions,
             FunctionBinder& functions, LocalNames& locals, MethodGroupBinder& groups)
      : BindingUnit(unit), conversions_(conversions), expressions_(expressions), functions_(functions), locals_(locals),
        groups_(groups) {}

  Meaning bindMeaning(const ast::Expr& syntax, bool isInvoked = false);
  /// A name that `isInvoked` passes over the fields and properties that cannot be called, if it finds anything else.
  Meaning bindName(const ast::Identifier& syntax, bool isInvoked = false);
  Meaning bindMemberAccess(const ast::MemberAccess& syntax, bool isInvoked = false);

  Expr* instanceMember(Expr* receiver, const ast::Name& name, const Types& typeArguments = {}, bool isInvoked = false);
  /// The receiver that `base` stands for, and where its members are looked up.
  MethodGroup baseLookup(const ast::Name& name);
  Expr* fieldAccess(Expr* receiver, Field& field, const Type* owner);
  FoundMembers findMembers(const Type* type, const std::string& name, bool isInvoked = false);
  void requireAccessible(const Member& member);
  [[noreturn]] void rejectMissingMember(const Type* type, const ast::Name& name, bool isStatic);

private:
  Expr* memberOf(const FoundMembers& found, MethodGroup lookup);
  bool isPassedOver(const MemberGroup& group, const Type* owner);
  const Type* typeNamedLikeValue(const ast::MemberAccess& syntax);
  Expr* valueNamedBy(const NameTable::Entry& entry);
  Expr* primaryParameter(const std::string& name);

  Conversions& conversions_;
  ExpressionBinder& expressions_;
  FunctionBinder& functions_;
  LocalNames& locals_;
  MethodGroupBinder& groups_;
};

/// The types whose members `type` has, nearest first.
Types memberSourcesOf(const Type* type);

} // namespace funarg::frontend::csharp
