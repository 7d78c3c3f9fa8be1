// The rules for the statements that make and use addresses.
#include "ir/predicates.h"
#include "ir/verifier/checker.h"

namespace funarg::ir::verifier {

void Verifier::givesAddressOf(const Context& context, TypeId target) const {
  expect(targetOf(context.type), target, "the target of the statement's variable");
}

void Verifier::check(const VariableAddress& node, const Context& context) {
  givesAddressOf(context, use(node.var, true));
  bindings_[node.var.index].isShared = true;
}

void Verifier::check(const GlobalAddress& node, const Context& context) {
  givesAddressOf(context, global(node.global));
}

void Verifier::check(const FieldAddress& node, const Context& context) {
  const TypeId type = operand(node.object);
  const TypeId aggregate = isAddress(types_, type) ? targetOf(type) : type;
  givesAddressOf(context, field(aggregate, node.field));
  if (!isAddress(types_, type)) return expectAssignable(node.object);
  if (types_.isReference(aggregate))
    refuse(name(aggregate) + " is an object, so it must be loaded to reach its fields");
}

void Verifier::check(const ElementAddress& node, const Context& context) {
  givesAddressOf(context, expectKind<ArrayType>(operand(node.sequence), "an array").element);
  expect(operand(node.index), intType, "the index");
}

void Verifier::check(const Load& node, const Context& context) { gives(context, targetOf(operand(node.address))); }

void Verifier::check(const Store& node, const Context& context) {
  checkStore(node.value, targetOf(operand(node.address)), context);
}

} // namespace funarg::ir::verifier
