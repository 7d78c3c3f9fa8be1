#include "frontend/csharp/syntax/operands.h"

#include "ir/visit.h"

namespace funarg::frontend::csharp::ast {
namespace {

struct OperandWalk {
  llvm::function_ref<void(const Expr&)> visit;

  void add(const ExprPtr& operand) const {
    if (!operand) return;
    const auto* setting = operand->as<Assignment>();
    if (operand->as<Initializer>() || (setting && setting->setsMember))
      forEachOperand(*operand, visit);
    else
      visit(*operand);
  }
  void add(const Argument& argument) const { add(argument.value); }
  void add(const InterpolationPart& part) const { add(part.value); }
  template <class T> void add(const std::vector<T>& list) const {
    for (const T& each : list) add(each);
  }
  template <class... Parts> void all(const Parts&... parts) const { (add(parts), ...); }

  void addTarget(const ExprPtr& target) const {
    if (!target->as<Tuple>()) return add(target);
    for (const Argument& element : target->as<Tuple>()->elements) addTarget(element.value);
  }
};

} // namespace

void forEachOperand(const Expr& syntax, llvm::function_ref<void(const Expr&)> visit) {
  const OperandWalk walk{visit};
  ir::dispatch(
      syntax.node,
      [](const ir::OneOf<NullLiteral, BoolLiteral, IntegerLiteral, RealLiteral, DecimalLiteral, CharLiteral,
                         StringLiteral, Identifier, This, Base, MemberAccess, ConditionalReceiver, Lambda, Declaration,
                         Default, TypeOf, SizeOf> auto&) {},
      [&](const ir::OneOf<Unary, Increment, Cast, As, Is, Checked, Ref, Await> auto& node) { walk.all(node.operand); },
      [&](const ir::OneOf<Initializer, Collection, Tuple> auto& node) { walk.all(node.elements); },
      [&](const ir::OneOf<Interpolation, Refused> auto& node) { walk.all(node.parts); },
      [&](const ConditionalAccess& node) { walk.all(node.target, node.access); },
      [&](const Invocation& node) { walk.all(node.callee, node.arguments); },
      [&](const ElementAccess& node) {
        if (node.target && !node.target->as<Base>()) walk.all(node.target);
        walk.all(node.arguments);
      },
      [&](const Range& node) { walk.all(node.low, node.high); },
      [&](const Binary& node) { walk.all(node.left, node.right); },
      [&](const Assignment& node) {
        if (node.setsMember)
          forEachOperand(*node.target, visit);
        else
          walk.addTarget(node.target);
        walk.all(node.value);
      },
      [&](const Conditional& node) { walk.all(node.condition, node.then, node.otherwise); },
      [&](const SwitchExpr& node) { walk.all(node.subject); },
      [&](const NewObject& node) { walk.all(node.arguments, node.initializer); },
      [&](const NewArray& node) { walk.all(node.lengths, node.initializer); },
      [&](const Throw& node) { walk.all(node.exception); },
      [&](const With& node) { walk.all(node.operand, node.initializer); },
      [&](const AnonymousObject& node) { walk.all(node.members); });
}

void forEachDesignation(const Pattern& pattern, llvm::function_ref<void(const Name&)> visit) {
  const auto descend = [&](const PatternPtr& part) {
    if (part) forEachDesignation(*part, visit);
  };
  ir::dispatch(
      pattern.node, [](const ConstantPattern&) {},
      [&](const TypePattern& node) {
        for (const std::vector<Subpattern>* parts : {&node.positional, &node.properties})
          for (const Subpattern& part : *parts) descend(part.pattern);
        visit(node.name);
      },
      [&](const ListPattern& node) {
        for (const std::vector<PatternPtr>* parts : {&node.before, &node.after})
          for (const PatternPtr& part : *parts) descend(part);
        descend(node.slice);
        visit(node.name);
      },
      [&](const NotPattern& node) { descend(node.operand); },
      [&](const BinaryPattern& node) {
        descend(node.left);
        descend(node.right);
      });
}

} // namespace funarg::frontend::csharp::ast
