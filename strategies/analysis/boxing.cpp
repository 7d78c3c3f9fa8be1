#include "strategies/analysis/boxing.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace funarg::strategies {
namespace {

using namespace ir;

class Sizer {
public:
  Sizer(const TypeTable& types, const std::vector<TypeId>& candidates, uint32_t maxWords)
      : types_(types), candidates_(candidates.begin(), candidates.end()), maxWords_(maxWords) {}

  uint64_t wordsOf(TypeId type) {
    if (types_.isReference(type) || types_.as<Primitive>(type)) return 1;
    if (const auto known = words_.find(type); known != words_.end()) return known->second;
    if (!candidates_.contains(type)) return words_[type] = unboxedWords(type);

    if (!inProgress_.insert(type).second) return box(type, BoxReason::ContainsItself);
    const uint64_t words = unboxedWords(type);
    if (boxed.contains(type)) return 1;
    return words > maxWords_ ? box(type, BoxReason::TooLarge) : words_[type] = words;
  }

  std::map<TypeId, BoxReason> boxed;

private:
  uint64_t box(TypeId type, BoxReason reason) {
    boxed[type] = reason;
    return words_[type] = 1;
  }

  uint64_t wordsOf(const std::vector<TypeId>& parts) {
    uint64_t words = 0;
    for (const TypeId part : parts) words += wordsOf(part);
    return words;
  }

  uint64_t unboxedWords(TypeId type) {
    const auto* variant = types_.as<VariantType>(type);
    if (!variant) return wordsOf(types_.components(type));
    uint64_t widest = 0;
    for (const Case& each : variant->cases) widest = std::max(widest, wordsOf(each.payload));
    return widest + (variant->cases.size() > 1);
  }

  const TypeTable& types_;
  std::unordered_set<TypeId> candidates_, inProgress_;
  uint32_t maxWords_;
  std::unordered_map<TypeId, uint64_t> words_;
};

} // namespace

std::map<TypeId, BoxReason> findTypesToBox(const TypeTable& types, const std::vector<TypeId>& candidates,
                                           uint32_t maxWords) {
  Sizer sizer(types, candidates, maxWords);
  for (const TypeId candidate : candidates) sizer.wordsOf(candidate);
  return std::move(sizer.boxed);
}

} // namespace funarg::strategies
