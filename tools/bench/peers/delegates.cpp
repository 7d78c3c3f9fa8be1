// Four ways to hand an operation to a method: plain lambda, method group, captured receiver, captured local.
#include "peer.h"

static long execute(long a, long b, auto operation) { return operation(a, b); }
static long mix(long a, long b) { return (a * 31 + b) & 0xfffff; }

struct Calculator {
  long bias;
  long shift(long a, long b) const { return mix(a, b + bias); }
  long plain(long x) const {
    return execute(x, 3, [](long a, long b) { return a ^ (b + (a >> 3)); });
  }
  long group(long x) const { return execute(x, 5, mix); }
  long receiver(long x) const {
    return execute(x, 7, [this](long a, long b) { return shift(a, b); });
  }
  long local(long x, long offset) const {
    return execute(x, 9, [=](long a, long b) { return mix(a, b) + offset; });
  }
};

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 20'000'000), x = 1;
  Calculator calculator{arg(argc, argv, 1, 11)};
  for (long i = 0; i < size; i++) {
    x = calculator.local(calculator.receiver(calculator.group(calculator.plain(x))), i & 255);
  }
  print(x);
}
