// Half of the mutations move whole pieces of a program about. Changed bytes alone seldom get past the parser.
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace {

using Pieces = std::vector<std::string_view>;

bool isWordPart(unsigned char c) { return std::isalnum(c) || c == '_' || c == '@' || c == '$' || c >= 0x80; }

/// Pieces that can often stand in for each other.
struct Outline {
  Pieces words, lines;
  Pieces items; ///< What lies between brackets, commas, semicolons and `=`: mostly expressions, types and patterns.

  explicit Outline(std::string_view text) {
    size_t word = 0, line = 0;
    std::vector<size_t> itemStarts{0};
    for (size_t at = 0; at < text.size(); ++at) {
      const auto cut = [&](Pieces& pieces, size_t& start) {
        if (at > start) pieces.push_back(text.substr(start, at - start));
        start = at + 1;
      };
      const auto isAny = [&](std::string_view set) { return set.find(text[at]) != std::string_view::npos; };
      if (!isWordPart(text[at])) cut(words, word);
      if (isAny("\n")) cut(lines, line);
      if (isAny(",;=)]}")) cut(items, itemStarts.back());
      if (isAny(">") && at == itemStarts.back()) ++itemStarts.back();
      if (isAny("([{")) itemStarts.push_back(at + 1);
      if (isAny(")]}") && itemStarts.size() > 1) itemStarts.pop_back();
    }
  }
};

} // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const Outline outline(text);
  const Pieces* kinds[] = {&outline.words, &outline.lines, &outline.items, &outline.items};
  const Pieces& pieces = *kinds[random() % std::size(kinds)];
  if (pieces.empty() || random() % 2 == 0) return LLVMFuzzerMutate(data, size, maxSize);

  const std::string_view old = pieces[random() % pieces.size()];
  std::string with(pieces[random() % pieces.size()]);
  if (&pieces == &outline.lines) with = random() % 2 == 0 ? "" : with.append("\n").append(old);
  const std::string result = std::string(text).replace(old.data() - text.data(), old.size(), with);
  return std::copy_n(result.begin(), std::min(result.size(), maxSize), data) - data;
}
