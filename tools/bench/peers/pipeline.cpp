// Query operators in the manner of LINQ. A sequence is a function that feeds its items to a sink.
#include "peer.h"

static auto range(long low, long high) {
  return [=](auto sink) {
    for (long i = low; i < high; i++) sink(i);
  };
}
static auto where(auto source, auto keep) {
  return [=](auto sink) {
    source([&](long x) {
      if (keep(x)) sink(x);
    });
  };
}
static auto select(auto source, auto f) {
  return [=](auto sink) { source([&](long x) { sink(f(x)); }); };
}
static auto select_many(auto source, auto f) {
  return [=](auto sink) { source([&](long x) { f(x)(sink); }); };
}

static long aggregate(auto source, long seed, auto f) {
  long total = seed;
  source([&](long x) { total = f(total, x); });
  return total;
}

static long query(long limit, long salt) {
  auto pairs = select_many(range(0, limit),
                           [=](long x) { return select(range(0, x & 7), [=](long y) { return x * y + salt; }); });
  auto items = select(where(pairs, [](long x) { return x % 3 != 0; }), [=](long x) { return x ^ salt; });
  return aggregate(items, 0, [](long sum, long x) { return (sum + x) & 0xfffff; });
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 80'000), sum = 0;
  for (long i = 0; i < size; i++) sum = (sum * 31 + query(64 + (i & 31), sum & 1023)) % 1'000'003;
  print(sum);
}
