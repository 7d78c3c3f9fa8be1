// Knuth's man-or-boy test: a closure that passes itself on and changes its maker's variable.
#include "peer.h"

using Thunk = Fn<long()>;

static long a(long k, Thunk x1, Thunk x2, Thunk x3, Thunk x4, Thunk x5) {
  if (k > 0) {
    Thunk* b = make(Thunk()); // the arena, unlike the stack, lets these be tail calls
    *b = [=]() mutable { return a(--k, *b, x1, x2, x3, x4); };
    return (*b)();
  }
  long first = x4();
  return first + x5();
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 10'000), sum = 0;
  for (long i = 0; i < size; i++) {
    top = arena;
    sum += a(10 + i % 3, [] { return 1; }, [] { return -1; }, [] { return -1; }, [] { return 1; }, [] { return 0; });
  }
  print(sum);
}
