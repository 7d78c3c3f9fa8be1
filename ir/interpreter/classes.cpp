// Casts, tests of classes, and calls of methods. Compiled code trusts a cast, so a wrong one fails here.
#include "ir/interpreter/machine.h"
#include "ir/predicates.h"
#include "ir/printer.h"

namespace funarg::ir::interpreter {

Value Machine::cast(Value value, TypeId to) const {
  const Object* const object = value.object;
  if (!object) return value;
  if (to == objectType ? object->ofClass || object->type == textType : extends(module_.types, object->type, to))
    return value;
  fail("an object of type " + print(module_.types, object->type) +
       (to == objectType ? " has no class, so it cannot be cast to " : " is cast to ") + print(module_.types, to));
}

void Machine::execute(const Cast& node) { push(cast(operand(node.object), typeOf(stmt_->result))); }

void Machine::execute(const IsInstance& node) {
  const Object* const object = operand(node.object).object;
  push({object && std::ranges::binary_search(node.classes, object->ofClass)});
}

void Machine::execute(const Invoke& node) {
  Object& receiver = objectOf(node.args.front());
  ++tally().indirectCalls;
  if (!receiver.ofClass || !module_.classes[receiver.ofClass].methods.contains(node.selector))
    throw missingMethod(stmt_->where, module_.selectors[node.selector].name);
  const FuncId method = module_.classes[receiver.ofClass].methods.at(node.selector);
  const Value self = cast({0, &receiver}, typeOf(module_.functions[method].body.params.front()));
  if (audience_) showCall(method, self);
  call(method.index, self, std::span(node.args).subspan(1), node.isTail);
}

} // namespace funarg::ir::interpreter
