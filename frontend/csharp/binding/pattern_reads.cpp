#include "frontend/csharp/binding/pattern_reads.h"

namespace funarg::frontend::csharp {

PatternReads::Subject PatternReads::member(const Subject& owner, const std::string& name, Expr* read) {
  const auto [entry, isNew] =
      members_.try_emplace({owner.path, owner.value->type->erased, name}, Member{members_.size() + 1, read});
  Member& member = entry->second;
  // A tuple's element cannot change, and costs nothing to read again.
  if (isNew || read->as<TupleElement>()) return {read, member.path};
  if (!member.value) {
    member.value = newVariable(read->type);
    member.isRead = newVariable(tree_.program.boolType);
    *member.firstRead = *readOnce(member, tree_.program.make(*member.firstRead));
  }
  return {readOnce(member, read), member.path};
}

/// It is not listed in its scope, since the rules for caching delegates do not count it.
Variable* PatternReads::newVariable(const Type* type) {
  Variable* variable =
      tree_.program.make(Variable{"", type, tree_.here, VariableKind::Temporary, &function_, function_.scope});
  variable->isReassigned = true;
  resets_.push_back(tree_.assignment(tree_.local(variable), tree_.defaultOf(type)));
  return variable;
}

Expr* PatternReads::readOnce(const Member& member, Expr* read) {
  Expr* reading = tree_.sequence({tree_.assignment(tree_.local(member.isRead), tree_.boolean(true))},
                                 tree_.assignment(tree_.local(member.value), read));
  return tree_.conditional(tree_.local(member.isRead), tree_.local(member.value), reading);
}

} // namespace funarg::frontend::csharp
