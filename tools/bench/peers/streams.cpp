// A prime sieve on lazy streams: memoised thunks, stored in the heap and kept for a long time.
#include "peer.h"
#include <variant>

struct Stream {
  long head;
  Fn<Stream()> tail;
};

template <class F> static Fn<Stream()> lazy(F compute) {
  return [state = std::variant<F, Stream>(compute)]() mutable {
    if (auto* ready = std::get_if<Stream>(&state)) return *ready;
    Stream stream = std::get<F>(state)();
    state = stream;
    return stream;
  };
}

static Stream from(long n) {
  return {n, lazy([=] { return from(n + 1); })};
}

static Stream filter(Stream stream, auto keep) {
  if (!keep(stream.head)) return filter(stream.tail(), keep);
  return {stream.head, lazy([tail = stream.tail, keep] { return filter(tail(), keep); })};
}

static Stream sieve(Stream stream) {
  auto [prime, tail] = stream;
  return {prime, lazy([=] { return sieve(filter(tail(), [=](long n) { return n % prime != 0; })); })};
}

static long nth(Stream stream, long n) { return n == 0 ? stream.head : nth(stream.tail(), n - 1); }

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 50), sum = 0;
  for (long i = 0; i < size; i++) {
    top = arena;
    sum += nth(sieve(from(2)), 300 + i % 7);
  }
  print(sum);
}
