// Church numerals: the set of functions that reach a call contains itself.
#include "peer.h"

using Step = Fn<long(long)>;
using Numeral = Fn<Step(Step)>;

static auto zero() {
  return [](Step) { return [](long x) { return x; }; };
}
static auto next(Numeral n) {
  return [=](Step f) { return [=](long x) { return f(n(f)(x)); }; };
}
static auto plus(auto m, auto n) {
  return [=](Step f) { return [=](long x) { return m(f)(n(f)(x)); }; };
}
static auto times(auto m, auto n) {
  return [=](Step f) { return m(n(f)); };
}
static Numeral numeral(long k) { return k == 0 ? Numeral(zero()) : Numeral(next(numeral(k - 1))); }

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 30'000), sum = 1;
  for (long i = 0; i < size; i++) {
    top = arena;
    Numeral a = numeral(8 + (i & 3)), b = numeral(5 + (sum & 3));
    long step = i & 63;
    sum = times(plus(a, b), times(a, b))([=](long x) { return (x * 3 + step) & 0xfffff; })(sum);
    sum = (sum + i) % 1'000'003;
  }
  print(sum);
}
