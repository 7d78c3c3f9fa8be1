// Parser combinators that evaluate arithmetic. A parser maps a position to (next position, value); -1 is failure.
#include "peer.h"
#include <string>

struct Result {
  long next, value;
};
constexpr Result failure{-1, 0};
static std::string input;

static auto satisfy(auto test) {
  return [=](long at) { return at < std::ssize(input) && test(input[at]) ? Result{at + 1, input[at]} : failure; };
}
static auto symbol(char c) {
  return satisfy([=](char x) { return x == c; });
}
static auto map(auto p, auto f) {
  return [=](long at) {
    auto [next, v] = p(at);
    return next < 0 ? failure : Result{next, f(v)};
  };
}
static auto bind(auto p, auto f) {
  return [=](long at) {
    auto [next, v] = p(at);
    return next < 0 ? failure : f(v)(next);
  };
}
static auto either(auto p, auto q) {
  return [=](long at) {
    Result r = p(at);
    return r.next < 0 ? q(at) : r;
  };
}
static auto delay(auto make) {
  return [=](long at) { return make()(at); };
}

static auto chain(auto p, auto rest, auto combine) {
  return bind(p, [=](long first) {
    return [=](long at) {
      long end = at, total = first;
      while (true) {
        auto [next, v] = rest(end);
        if (next < 0) break;
        end = next;
        total = combine(total, v);
      }
      return Result{end, total};
    };
  });
}

static Fn<Result(long)> sum(); // the one erased type, where the grammar refers to itself

static auto number() {
  auto digit = map(satisfy([](char c) { return c >= '0' && c <= '9'; }), [](long c) { return c - '0'; });
  return chain(digit, digit, [](long n, long d) { return n * 10 + d; });
}
static auto factor() {
  return either(number(), bind(symbol('('), [](long) {
                  return bind(delay(sum), [](long v) { return map(symbol(')'), [=](long) { return v; }); });
                }));
}
static auto product() {
  auto p = factor();
  return chain(p, bind(symbol('*'), [=](long) { return p; }), [](long a, long b) { return a * b % 10007; });
}
static Fn<Result(long)> sum() {
  auto p = product();
  return chain(p, bind(symbol('+'), [=](long) { return p; }), [](long a, long b) { return (a + b) % 10007; });
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 10'000), total = 0;
  using std::to_string;
  input = "1";
  for (long i = 0; i < 40; i++) {
    input += "+" + to_string(i * 37) + "*(" + to_string(i) + "+12*(7+" + to_string(i * i) + "))";
  }
  auto parse = sum();
  char* mark = top;
  for (long i = 0; i < size; i++) {
    top = mark;
    auto [end, v] = parse(2 * (i & 1));
    total = (total * 3 + end + v) & 0xfffff;
  }
  print(total);
}
