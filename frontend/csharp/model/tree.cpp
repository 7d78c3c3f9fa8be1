#include "frontend/csharp/model/tree.h"

#include "ir/visit.h"

namespace funarg::frontend::csharp {

Exprs operandsOf(const Expr& expr) {
  const auto joined = [](Expr* first, Exprs rest) {
    rest.insert(rest.begin(), first);
    return rest;
  };
  Exprs operands = ir::dispatch(
      expr.node, [](const ir::OneOf<Literal, Local, Closure, Pending> auto&) { return Exprs{}; },
      [](const ir::OneOf<FieldAccess, MethodValue> auto& node) { return Exprs{node.receiver}; },
      [](const ArrayElement& node) { return Exprs{node.array, node.index}; },
      [](const TupleElement& node) { return Exprs{node.tuple}; },
      [&](const ir::OneOf<PropertyAccess, Call> auto& node) { return joined(node.receiver, node.arguments); },
      [&](const Invoke& node) { return joined(node.delegate, node.arguments); },
      [&](const NewArray& node) { return joined(node.length, node.elements); },
      [](const NewTuple& node) { return node.elements; },
      [](const ir::OneOf<Operation, Concatenation> auto& node) { return node.operands; },
      [](const ir::OneOf<Conversion, TypeTest> auto& node) { return Exprs{node.operand}; },
      [](const Conditional& node) { return Exprs{node.condition, node.then, node.otherwise}; },
      [](const Assignment& node) { return Exprs{node.target, node.value}; },
      [](const Sequence& node) {
        Exprs steps = node.effects;
        steps.push_back(node.result);
        return steps;
      },
      [](const Throw& node) { return Exprs{node.message}; }, [](const AddressOf& node) { return Exprs{node.place}; },
      [](const Dereference& node) { return Exprs{node.address}; },
      [](const Suspension& node) { return Exprs{node.leave}; }, [](const Unknown& node) { return node.parts; });
  std::erase(operands, nullptr);
  return operands;
}

bool holdsUnknown(const Expr& expr) {
  return expr.as<Unknown>() || (expr.type && expr.type->mentionsUnknown) ||
         llvm::any_of(operandsOf(expr), [](const Expr* operand) { return holdsUnknown(*operand); });
}

} // namespace funarg::frontend::csharp
