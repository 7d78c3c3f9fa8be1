// What the C++ ports share: arguments, a bump arena, and function values for places where one type will not do.
#pragma once
#include <cstdio>
#include <cstdlib>
#include <new>
#include <type_traits>

inline long arg(int argc, char** argv, int i, long fallback) {
  return i + 1 < argc ? strtol(argv[i + 1], nullptr, 10) : fallback;
}
inline void print(long n) { std::printf("%ld\n", n); }

// Moving `top` back frees everything made since.
alignas(8) inline char arena[1 << 25];
inline char* top = arena;

template <class T> T* make(T value) {
  static_assert(std::is_trivially_destructible_v<T> && alignof(T) == 8);
  char* place = top;
  top = place + sizeof(T);
  if (top > arena + sizeof arena) std::abort();
  return new (place) T(value);
}

// A function value whose captures live in the arena. Copies share them.
template <class> class Fn;
template <class R, class... A> class Fn<R(A...)> {
  struct Code {
    R (*call)(Code*, A...);
  };
  template <class F> struct Closure : Code {
    F body;
  };
  template <class F> static R call(Code* self, A... args) { return static_cast<Closure<F>*>(self)->body(args...); }
  Code* code = nullptr;

public:
  Fn() = default;
  template <class F> Fn(F body) {
    if constexpr (std::is_empty_v<F>) {
      static Closure<F> only{{call<F>}, {}};
      code = &only;
    } else {
      code = make(Closure<F>{{call<F>}, body});
    }
  }
  R operator()(A... args) const { return code->call(code, args...); }
};
