// The edits within the body of each function of one member: display classes are made where their scopes open, and
// captured variables, `this` and local functions are reached through them.
#pragma once

#include "frontend/csharp/listing/closure_names.h"
#include "frontend/csharp/listing/listing.h"

namespace funarg::frontend::csharp {

class BodyEdits {
public:
  BodyEdits(Listing& listing, const ClosureNames& names) : listing_(listing), names_(names) {}

  void addDisplayClass(const NamedDisplayClass& displayClass);
  void addMention(const Inventory::Mention& mention, bool isCached);
  void add(const Function& user, ir::Edit edit);

  /// The statements that must open a function's body. Empty if there are none.
  std::vector<std::string> prologueOf(const Function& function) const { return prologues_.lookup(&function); }
  ir::Edits editsOf(const Function& function) const { return edits_.lookup(&function); }

private:
  SourceTokens& tokensOf(SourceLoc where) { return listing_.tokens.fileOf(where); }
  std::vector<std::string> creationOf(const NamedDisplayClass& displayClass) const;
  void openStatement(const Function& user, size_t first, SourceTokens& in, const std::vector<std::string>& statements);
  void addVariable(const Function& user, const Variable& variable, SourceLoc where);
  void addDeclaration(const Variable& variable, const std::string& field);
  void addCall(const Function& user, const NamedFunction& callee, SourceLoc where);
  void addMethodGroup(const Function& user, const Expr& group, bool isCached);

  Listing& listing_;
  const ClosureNames& names_;
  llvm::DenseMap<const Function*, ir::Edits> edits_;
  llvm::DenseMap<const Function*, std::vector<std::string>> prologues_;
  std::set<const Variable*> declared_;
};

/// The function whose text holds that of `function`'s body once it is lowered. Query clauses and expression trees stay
/// where they are written, and so does all within them.
const Function& hostOf(const Function& function);
inline bool isTopLevel(const Function& function) { return function.memberName == "<Main>$" && !function.parent; }
/// Puts statements after the `{` at `opener`.
ir::Edit insertAfterBrace(const SourceTokens& in, size_t opener, const std::vector<std::string>& statements);

} // namespace funarg::frontend::csharp
