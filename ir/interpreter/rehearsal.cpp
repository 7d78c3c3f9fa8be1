#include "ir/interpreter/rehearsal.h"

#include "ir/interpreter/machine.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace funarg::ir {

void rehearse(const Module& module, const std::vector<std::string>& args, uint64_t steps, Audience& audience) {
  constexpr uint64_t maxHeapBytes = uint64_t{128} << 20, maxStackBytes = uint64_t{32} << 20;
  const Invocation invocation{.args = args, .maxHeapBytes = maxHeapBytes, .maxStackBytes = maxStackBytes};
  interpreter::Machine machine(module, module.defaultLayout, invocation);
  machine.setAudience(audience);
  machine.run({.steps = steps});
}

namespace interpreter {
namespace {

Mark markOf(Value value) { return value.object ? value.object->mark : 0; }

} // namespace

void Machine::showObject(Object& object) {
  if (object.type) object.mark = audience_->seeObject(*stmt_, llvm::map_to_vector<8>(object.elements(), markOf));
}

void Machine::showCall(FuncId target, Value receiver) {
  const bool hasParams = !plan_.procedures[procedure_].body->params.empty();
  audience_->seeCall({*stmt_, target, markOf(receiver), hasParams ? markOf(stack_[base_]) : 0});
}

} // namespace interpreter
} // namespace funarg::ir
