#include "frontend/csharp/binding/user_conversions.h"

#include "frontend/csharp/binding/names.h"
#include "frontend/csharp/model/convertible.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::frontend::csharp {
namespace {

using Operators = std::vector<UserConversion>;

bool encompasses(const Type* wide, const Type* narrow) {
  return !wide->is(TypeKind::Interface) && !narrow->is(TypeKind::Interface) && isImplicitlyConvertible(narrow, wide);
}

void collect(Program& program, const Type* type, bool isExplicit, Operators& operators) {
  if (!type || type->isNumeric() || type->is(TypeKind::Interface)) return;
  for (const Type* owner : memberSourcesOf(type->withoutNullable()))
    for (const char* name : {ast::implicitOperator, ast::explicitOperator}) {
      const MemberGroup* group = isExplicit || name[0] == 'i' ? program.findMembers(owner, name) : nullptr;
      if (!group) continue;
      for (Function* method : group->methods)
        if (llvm::none_of(operators,
                          [&](const UserConversion& known) { return known.method == FunctionUse{method, owner}; }))
          operators.push_back({{method, owner},
                               typeOfMember(method->parameters.front().type, owner),
                               typeOfMember(method->result, owner),
                               type->parameter ? type : nullptr});
    }
}

/// Keeps the operators whose `side` is `wanted`, or else the nearest of those that lose nothing on the way to or from
/// it, or else the nearest of the rest.
void keepMostSpecific(Operators& operators, const Type* UserConversion::* side, const Type* wanted,
                      llvm::function_ref<bool(const Type*)> isLossless) {
  const auto keepIfAny = [&](auto admits) {
    const auto fails = [&](const UserConversion& each) { return !admits(each.*side); };
    if (llvm::all_of(operators, fails)) return false;
    llvm::erase_if(operators, fails);
    return true;
  };
  if (wanted && keepIfAny([&](const Type* type) { return identical(type, wanted); })) return;
  const bool wantsNarrowest = keepIfAny(isLossless) == (side == &UserConversion::source);
  const Operators rivals = operators;
  llvm::erase_if(operators, [&](const UserConversion& each) {
    return !llvm::all_of(rivals, [&](const UserConversion& other) {
      return wantsNarrowest ? encompasses(other.*side, each.*side) : encompasses(each.*side, other.*side);
    });
  });
}

} // namespace

std::optional<UserConversion> findUserConversion(Program& program, const Type* from, const Type* to, bool isExplicit,
                                                 llvm::function_ref<bool(const Type*)> fits) {
  Operators operators;
  collect(program, from, isExplicit, operators);
  collect(program, to, isExplicit, operators);
  const auto reaches = [&](const Type* result) { return encompasses(to, result); };
  llvm::erase_if(operators, [&](const UserConversion& each) {
    const bool takes = (!each.source->is(TypeKind::Interface) && fits(each.source)) ||
                       (isExplicit && from && encompasses(from, each.source));
    return !takes || !(reaches(each.result) || (isExplicit && encompasses(each.result, to->withoutNullable())));
  });
  const bool isLiftable = from && from->is(TypeKind::Nullable) && to->admitsNull();
  if (isLiftable && llvm::none_of(operators, [&](const UserConversion& each) { return fits(each.source); })) {
    const auto fitsPlain = [&](const Type* source) {
      return source->isValue() && encompasses(source, from->element());
    };
    std::optional<UserConversion> plain = findUserConversion(program, from->element(), to, isExplicit, fitsPlain);
    if (plain) plain->isLifted = true;
    return plain;
  }
  keepMostSpecific(operators, &UserConversion::source, from ? from->withoutNullable() : nullptr, fits);
  keepMostSpecific(operators, &UserConversion::result, to->withoutNullable(), reaches);
  if (operators.size() != 1) return std::nullopt;
  return operators.front();
}

} // namespace funarg::frontend::csharp
