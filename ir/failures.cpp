#include "ir/failures.h"

#include "ir/predicates.h"
#include "ir/traverse.h"
#include "ir/visit.h"

#include <algorithm>

namespace funarg::ir {

bool onlyFails(const Stmt& owner, const Block& inner) {
  if (!owner.as<If>() || !(std::holds_alternative<Fail>(inner.exit) || std::holds_alternative<Throw>(inner.exit)))
    return false;
  bool isStraight = true;
  walkBlocks(inner, [&](const Block& each) {
    const bool jumps =
        dispatch(each.exit, anyOf<Return, Break, Continue>(true), anyOf<Yield, Fail, Unreachable, Throw>(false));
    isStraight &= !jumps && std::ranges::none_of(each.stmts, isLoop);
  });
  return isStraight;
}

} // namespace funarg::ir
