// A program's top-level names, and the meaning of the types that it writes.
#pragma once

#include "frontend/lam/types.h"

#include <unordered_map>
#include <unordered_set>

namespace funarg::frontend::lam {

/// Fails on the second declaration of `name`.
[[noreturn]] void rejectDuplicate(Identifier name, SourceLoc other);

class Declarations {
public:
  /// Gives a type to every type declaration and field, and a signature, perhaps with unknown parts, to every function
  /// and global.
  Declarations(Program& program, Types& types);

  using Value = std::variant<GlobalDecl*, FunctionDecl*, const Constructor*>;
  /// A field's index, or a method.
  using Member = std::variant<uint32_t, FunctionDecl*>;

  const Value* findValue(std::string_view name) const;
  const Member* findMember(const TypeDecl* owner, std::string_view name) const;
  /// These fill in what the name stands for, or fail.
  void find(ClassName& name) const;
  void find(SelectorName& name) const;
  /// The types that have a field or method of that name.
  llvm::ArrayRef<const TypeDecl*> ownersOf(std::string_view member) const;
  llvm::ArrayRef<Type*> typeParametersOf(const FunctionDecl& function) const { return typeParameters_.at(&function); }

  /// What `written` means where `typeParameters` are in scope.
  Type* meaningOf(const TypeExpr& written, llvm::ArrayRef<Type*> typeParameters);
  /// The same, or a fresh variable if nothing is written.
  Type* meaningOf(const std::optional<TypeExpr>& written, llvm::ArrayRef<Type*> typeParameters);
  Type* signatureOf(const Lambda& code, llvm::ArrayRef<Type*> typeParameters, SourceLoc where);
  /// A record or variant with fresh variables for its arguments.
  Type* instantiate(const TypeDecl& declaration, SourceLoc where);
  /// The type of `field` in `owner`, which is an instance of the type that declares it.
  Type* typeOf(const Field& field, Type* owner, SourceLoc where);

private:
  void declareType(TypeDecl& declaration);
  void declareFunction(FunctionDecl& function);
  void declareSelector(SelectorDecl& selector);
  void declareReceiver(FunctionDecl& method);
  void declareValue(Identifier name, Value value);
  void declareMember(const TypeDecl& owner, Identifier name, Member member);
  std::vector<Type*> declareTypeParameters(const std::vector<Identifier>& generics);
  TypeDecl& findType(Identifier name);
  Type* meaningOfName(Identifier name, llvm::ArrayRef<Type*> arguments, llvm::ArrayRef<Type*> typeParameters);
  Type* expand(TypeDecl& declaration);

  bool isLowered_;
  Types& types_;
  std::unordered_map<std::string_view, TypeDecl*> typeNames_;
  std::unordered_map<std::string_view, const ClassDecl*> classes_;
  std::unordered_map<std::string_view, const SelectorDecl*> selectors_;
  std::unordered_map<std::string_view, std::pair<Value, SourceLoc>> values_;
  std::map<std::pair<const TypeDecl*, std::string_view>, std::pair<Member, SourceLoc>> members_;
  std::unordered_map<std::string_view, std::vector<const TypeDecl*>> owners_;
  std::unordered_map<const FunctionDecl*, std::vector<Type*>> typeParameters_;
  std::unordered_set<const TypeDecl*> expanding_;
  unsigned depth_ = 0;
};

} // namespace funarg::frontend::lam
