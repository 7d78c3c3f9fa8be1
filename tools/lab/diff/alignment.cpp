// Patience diff: the lines that each text has just once are anchors, and the gaps between them are aligned likewise.
#include "tools/lab/diff/alignment.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace funarg::lab {
namespace {

/// The lines from `first` up to, and not with, `end`.
struct Span {
  uint32_t first, end;

  uint32_t size() const { return end - first; }
};

/// The longest selection whose `after` rises.
std::vector<LinePair> longestRising(llvm::ArrayRef<LinePair> pairs) {
  std::vector<size_t> tails, previous;
  for (const auto [index, pair] : llvm::enumerate(pairs)) {
    const auto place = std::ranges::lower_bound(tails, pair.after, {}, [&](size_t tail) { return pairs[tail].after; });
    previous.push_back(place == tails.begin() ? index : *std::prev(place));
    place == tails.end() ? tails.push_back(index) : void(*place = index);
  }
  std::vector<LinePair> rising(tails.size());
  for (size_t length = tails.size(), index = tails.empty() ? 0 : tails.back(); length > 0; index = previous[index])
    rising[--length] = pairs[index];
  return rising;
}

class Aligner {
public:
  Aligner(llvm::ArrayRef<std::string> before, llvm::ArrayRef<std::string> after) : before_(before), after_(after) {}

  std::vector<LinePair> run() {
    align({1, static_cast<uint32_t>(before_.size() + 1)}, {1, static_cast<uint32_t>(after_.size() + 1)}, 0);
    return std::move(pairs_);
  }

private:
  static constexpr unsigned maxDepth = 16; ///< It bounds the time at so many passes over the text.

  static llvm::StringRef textOf(llvm::ArrayRef<std::string> lines, uint32_t number) {
    return llvm::StringRef(lines[number - 1]).trim();
  }
  bool areEqual(uint32_t before, uint32_t after) const { return textOf(before_, before) == textOf(after_, after); }

  std::vector<LinePair> anchorsIn(Span before, Span after) const {
    constexpr uint32_t repeated = UINT32_MAX;
    llvm::StringMap<LinePair> places;
    const auto note = [](uint32_t& place, uint32_t line) { place = place ? repeated : line; };
    for (uint32_t line = before.first; line < before.end; ++line) note(places[textOf(before_, line)].before, line);
    for (uint32_t line = after.first; line < after.end; ++line) note(places[textOf(after_, line)].after, line);
    std::vector<LinePair> unique;
    for (uint32_t line = before.first; line < before.end; ++line)
      if (const LinePair pair = places[textOf(before_, line)];
          pair.before == line && pair.after && pair.after != repeated)
        unique.push_back(pair);
    return longestRising(unique);
  }

  void addUnmatched(Span before, Span after) {
    const bool isReplaced = before.size() == after.size();
    for (; before.size() > 0; ++before.first) pairs_.push_back({before.first, isReplaced ? after.first++ : 0});
    for (; after.size() > 0; ++after.first) pairs_.push_back({0, after.first});
  }

  void align(Span before, Span after, unsigned depth) {
    while (before.size() && after.size() && areEqual(before.first, after.first))
      pairs_.push_back({before.first++, after.first++});
    uint32_t commonEnd = 0;
    for (; before.size() && after.size() && areEqual(before.end - 1, after.end - 1); --before.end, --after.end)
      ++commonEnd;

    const std::vector<LinePair> anchors = depth < maxDepth ? anchorsIn(before, after) : std::vector<LinePair>{};
    for (const LinePair anchor : anchors) {
      align({before.first, anchor.before}, {after.first, anchor.after}, depth + 1);
      pairs_.push_back(anchor);
      before.first = anchor.before + 1;
      after.first = anchor.after + 1;
    }
    anchors.empty() ? addUnmatched(before, after) : align(before, after, depth + 1);
    addUnmatched({before.end, before.end + commonEnd}, {after.end, after.end + commonEnd});
  }

  llvm::ArrayRef<std::string> before_, after_;
  std::vector<LinePair> pairs_;
};

} // namespace

std::vector<LinePair> alignLines(llvm::ArrayRef<std::string> before, llvm::ArrayRef<std::string> after) {
  return Aligner(before, after).run();
}

} // namespace funarg::lab
