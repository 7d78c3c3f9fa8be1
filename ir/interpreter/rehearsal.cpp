#include "ir/interpreter/rehearsal.h"

#include "ir/interpreter/machine.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace funarg::ir {

void rehearse(const Module& module, const std::vector<std::string>& args, uint64_t steps, Audience& audience) {
  constexpr uint64_t maxHeapBytes = uint64_t{128} << 20, maxStackBytes = uint64_t{32} << 20;
  const Invocation invocation{.args = args, .maxHeapBytes = maxHeapBytes, .maxStackBytes = maxStackBytes};
  interpreter::Machine(module, module.defaultLayout, invocation).rehearse(steps, audience);
}

namespace interpreter {
namespace {

Mark markOf(Value value) { return value.object ? value.object->mark : 0; }

} // namespace

void Machine::rehearse(uint64_t steps, Audience& audience) {
  // One statement can fill a large array, or collect the whole heap.
  constexpr uint64_t bytesPerStep = 64;
  audience_ = &audience;
  try {
    call(module_.entry.index, std::nullopt, {}, false);
    for (; !frames_.empty() && steps_ + (allocatedBytes_ + surveyedBytes_) / bytesPerStep < steps; ++steps_) step();
  } catch (const Failure&) { // NOLINT(bugprone-empty-catch): the real run will report it, if it meets it too.
  }
}

void Machine::showObject(Object& object) {
  if (object.type) object.mark = audience_->seeObject(*stmt_, llvm::map_to_vector<8>(object.elements(), markOf));
}

void Machine::showCall(FuncId target, Value receiver) {
  const bool hasParams = !plan_.procedures[procedure_].body->params.empty();
  audience_->seeCall({*stmt_, target, markOf(receiver), hasParams ? markOf(stack_[base_]) : 0});
}

} // namespace interpreter
} // namespace funarg::ir
