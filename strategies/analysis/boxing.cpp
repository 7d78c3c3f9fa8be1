#include "strategies/analysis/boxing.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Sizes are in fractions of a word, so that an empty value can count for a little. It takes no memory, but a value of
/// two empty values, doubled again and again, would be too much for every later stage to look through.
constexpr uint64_t word = 64, emptyValue = 1;

class Sizer {
public:
  Sizer(const TypeTable& types, const std::vector<TypeId>& candidates, WordLimit maxWords)
      : types_(types), candidates_(candidates.begin(), candidates.end()), maxWords_(maxWords) {}

  uint64_t sizeOf(TypeId type) {
    if (types_.isReference(type) || types_.as<Primitive>(type)) return word;
    if (const auto known = sizes_.find(type); known != sizes_.end()) return known->second;
    if (!candidates_.contains(type)) return sizes_[type] = unboxedSize(type);

    if (!inProgress_.insert(type).second) return box(type, BoxReason::ContainsItself);
    const uint64_t size = unboxedSize(type);
    if (boxed.contains(type)) return word;
    return size / word > maxWords_(type) ? box(type, BoxReason::TooLarge) : sizes_[type] = size;
  }

  std::map<TypeId, BoxReason> boxed;

private:
  uint64_t box(TypeId type, BoxReason reason) {
    boxed[type] = reason;
    return sizes_[type] = word;
  }

  uint64_t sizeOf(const std::vector<TypeId>& parts) {
    uint64_t size = parts.empty() ? emptyValue : 0;
    for (const TypeId part : parts) size += sizeOf(part);
    return size;
  }

  uint64_t unboxedSize(TypeId type) {
    const auto* variant = types_.as<VariantType>(type);
    if (!variant) return sizeOf(types_.components(type));
    uint64_t widest = 0;
    for (const Case& each : variant->cases) widest = std::max(widest, sizeOf(each.payload));
    return widest + (variant->cases.size() > 1 ? word : 0);
  }

  const TypeTable& types_;
  std::unordered_set<TypeId> candidates_, inProgress_;
  WordLimit maxWords_;
  std::unordered_map<TypeId, uint64_t> sizes_;
};

} // namespace

std::map<TypeId, BoxReason> findTypesToBox(const TypeTable& types, const std::vector<TypeId>& candidates,
                                           WordLimit maxWords) {
  Sizer sizer(types, candidates, maxWords);
  for (const TypeId candidate : candidates) sizer.sizeOf(candidate);
  return std::move(sizer.boxed);
}

} // namespace funarg::strategies
