// Closures that outlive their maker and share mutable state with it.
#include "peer.h"
#include <algorithm>
#include <optional>

static auto counter(long start, long step) {
  return [count = start, step]() mutable { return count = (count + step) & 0xffff; };
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 30'000'000), sum = 0;
  // All slots start out sharing one counter; a later counter reuses the storage of the one it replaces.
  auto first = counter(0, 1);
  std::optional<decltype(first)> storage[1024];
  decltype(first)* slots[1024];
  std::ranges::fill(slots, &first);
  for (long i = 0; i < size; i++) {
    long slot = (i * 7) & 1023;
    slots[slot] = &storage[slot].emplace(counter(sum & 255, i & 15));
    long a = (*slots[i & 1023])(), b = (*slots[(i * 3) & 1023])();
    sum = (sum + a + b) & 0xfffff;
  }
  print(sum);
}
