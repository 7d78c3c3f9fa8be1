// Seeded choices that are the same with every compiler and standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace funarg::test {

class Dice {
public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  int below(size_t limit) { return static_cast<int>(engine_() % limit); }
  /// Both ends are included.
  int between(int low, int high) { return low + below(high - low + 1); }
  bool oneIn(int count) { return below(count) == 0; }
  template <class Items> auto pick(const Items& items) { return std::data(items)[below(std::size(items))]; }
  const char* pick(std::initializer_list<const char*> items) { return pick<>(items); }

private:
  std::mt19937_64 engine_;
};

} // namespace funarg::test
