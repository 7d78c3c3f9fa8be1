// Finds the calls in tail position.
#include "ir/predicates.h"
#include "ir/traverse.h"

#include <unordered_set>

namespace funarg::ir {
namespace {

/// Marks the calls of one function or lambda.
class TailCallMarker {
public:
  explicit TailCallMarker(const Module& module) : module_(module) {}

  void markBody(Block& body) {
    outsideFrame_.insert(body.params.begin(), body.params.end());
    findAddresses(body);
    mark(body, Context::YieldReturns);
  }

private:
  enum class Context : uint8_t {
    YieldReturns, ///< The value that the block yields is the function's result.
    Inner,
    Protected, ///< Within a `Try`'s body or filter, where the frame is needed even after a `Return`.
  };

  void findAddresses(const Block& block) {
    for (const Stmt& stmt : block.stmts) {
      takesVariablesAddress_ |= stmt.as<VariableAddress>() != nullptr;
      if (leadsOutsideFrame(stmt)) outsideFrame_.insert(stmt.result);
      if (!stmt.as<Lambda>()) forEachBlock(stmt.op, [&](const Block& inner) { findAddresses(inner); });
    }
  }

  bool leadsOutsideFrame(const Stmt& stmt) const {
    if (!isAddress(module_.types, module_.typeOf(stmt.result)) || module_.variables[stmt.result].isMutable)
      return false;
    bool hasOtherSource = variableOf(stmt.op) != nullptr;
    forEachBlock(stmt.op, [&](const Block&) { hasOtherSource = true; });
    return !hasOtherSource && !mayTakeAddressInFrame(stmt);
  }

  bool mayTakeAddressInFrame(const Stmt& stmt) const {
    bool found = false;
    forEachOperand(stmt.op, [&](const Atom& operand) {
      found |=
          operand.var() && isAddress(module_.types, module_.typeOf(operand)) && !outsideFrame_.contains(operand.var());
    });
    return found;
  }

  void mark(Block& block, Context context) {
    const Atom* returned = returnedValue(block.exit, context);
    for (Stmt& stmt : block.stmts) {
      const bool inTailPosition = &stmt == &block.stmts.back() && returned && returned->var() == stmt.result;
      if (bool* isTail = tailFlagOf(stmt.op))
        *isTail = inTailPosition && !(takesVariablesAddress_ && mayTakeAddressInFrame(stmt));
      if (const LabelId* label = labelOf(stmt.op); label && inTailPosition && !stmt.as<For>())
        returningLabels_.insert(*label);
      forEachBlock(stmt.op, [&](Block& inner) {
        if (stmt.as<Lambda>()) return TailCallMarker(module_).markBody(inner);
        const auto* attempt = stmt.as<Try>();
        if (context == Context::Protected || (attempt && &inner != &attempt->handler))
          return mark(inner, Context::Protected);
        mark(inner, inTailPosition && !isLoop(stmt) ? Context::YieldReturns : Context::Inner);
      });
    }
  }

  const Atom* returnedValue(const Exit& exit, Context context) const {
    const auto* jump = std::get_if<Break>(&exit);
    const bool returns = std::holds_alternative<Return>(exit) ||
                         (context == Context::YieldReturns && std::holds_alternative<Yield>(exit)) ||
                         (jump && returningLabels_.contains(jump->label));
    return returns && context != Context::Protected ? operandOf(exit) : nullptr;
  }

  const Module& module_;
  std::unordered_set<LabelId> returningLabels_;
  bool takesVariablesAddress_ = false;
  std::unordered_set<VarId> outsideFrame_; ///< Those that are known to hold no address of one of its variables.
};

} // namespace

void markTailCalls(const Module& module, Block& body) { TailCallMarker(module).markBody(body); }

} // namespace funarg::ir
