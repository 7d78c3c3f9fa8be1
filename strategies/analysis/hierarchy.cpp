#include "strategies/analysis/hierarchy.h"

namespace funarg::strategies {

using namespace ir;

namespace {

TypeId baseOf(const TypeTable& types, TypeId type) {
  const auto* record = types.as<RecordType>(type);
  return record ? record->base : TypeId{};
}

} // namespace

TypeId rootOf(const TypeTable& types, TypeId type) {
  while (const TypeId base = baseOf(types, type)) type = base;
  return type;
}

TypeId declarerOf(const TypeTable& types, TypeId type, uint32_t field) {
  for (TypeId base = baseOf(types, type); base && field < types.record(base).fields.size(); base = baseOf(types, type))
    type = base;
  return type;
}

} // namespace funarg::strategies
