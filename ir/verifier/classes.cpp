// The rules for classes, and for the statements that use them.
#include "ir/predicates.h"
#include "ir/verifier/checker.h"

#include <algorithm>

namespace funarg::ir::verifier {

void Verifier::checkClass(ClassId id) {
  for (const auto& [key, method] : classWith(id).methods) {
    function(method);
    where_ = module_.functions[method].where;
    selector(key);
    expectObject(firstParameter(method, "object"));
    expectSignature(module_.selectors[key].signature, method, 1);
  }
}

// One class may serve several types, so a method that does not fit this one is an error only if it is invoked.
void Verifier::checkInstance(TypeId type, ClassId id) {
  classWith(id);
  if (type == textType || !canBeObject(types_, type))
    refuse("only a plain record object or an array can be made with a class, and not " + name(type));
  typeChecker_.noteSeveralHeaders(type);
}

void Verifier::expectObject(TypeId type) const {
  if (!canBeObject(types_, type))
    refuse("expected an object, a plain record object, an array or a text, but the type is " + name(type));
}

void Verifier::check(const Cast& node, const Context& context) {
  const TypeId from = operand(node.object), to = context.type;
  expectObject(from);
  expectObject(to);
  if (from != objectType && to != objectType && !extends(types_, from, to) && !extends(types_, to, from))
    refuse(name(from) + " cannot be cast to " + name(to));
}

void Verifier::check(const IsInstance& node, const Context& context) {
  expectObject(operand(node.object));
  for (const ClassId id : node.classes) classWith(id);
  if (!std::ranges::is_sorted(node.classes)) refuse("the classes of a test must be sorted");
  gives(context, boolType);
}

void Verifier::check(const Invoke& node, const Context& context) {
  FunctionType signature = selector(node.selector);
  if (node.args.empty()) refuse("a method needs an object to be invoked on");
  signature.params.insert(signature.params.begin(), operand(node.args.front()));
  expectObject(signature.params.front());
  checkCall(signature, node.args, context);
}

} // namespace funarg::ir::verifier
