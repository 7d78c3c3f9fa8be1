#include "ir/execution.h"

namespace funarg::ir {

Profile Profile::byPosition() const {
  Profile merged{.references = references};
  for (const auto& [site, count] : sites) merged.sites[{site.where.position(), site.kind}] += count;
  for (const auto& [where, count] : indirectCalls) merged.indirectCalls[where.position()] += count;
  return merged;
}

AllocationCount Profile::allocations(ObjectKind kind) const {
  AllocationCount total;
  for (const auto& [site, count] : sites)
    if (site.kind == kind) total += count;
  return total;
}

AllocationCount Profile::closureAllocations() const {
  AllocationCount total;
  for (const auto& [site, count] : sites)
    if (site.kind != ObjectKind::Data) total += count;
  return total;
}

AllocationCount Profile::allAllocations() const { return closureAllocations() += allocations(ObjectKind::Data); }

uint64_t Profile::indirectCallCount() const {
  uint64_t total = 0;
  for (const auto& [where, count] : indirectCalls) total += count;
  return total;
}

const char* nameOf(ObjectKind kind) {
  constexpr std::array names{"closure", "environment", "cell", "data"};
  return names[static_cast<size_t>(kind)];
}

} // namespace funarg::ir
