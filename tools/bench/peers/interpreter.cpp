// An interpreter that compiles random syntax trees to closures once, then runs them: many targets at every call.
#include "peer.h"

enum Tag { Const, Var, Add, Mul, Mod, Less, If, Set, Seq, While };
struct Term {
  Tag tag;
  long number;
  const Term *test, *left, *right;
};
using Code = Fn<long(long*)>;

static Term* term(Tag tag, long n, Term* r = nullptr) { return make(Term{tag, n, nullptr, nullptr, r}); }
static Term* term(Tag tag, Term* l, Term* r) { return make(Term{tag, 0, nullptr, l, r}); }
static Term* term(Tag tag, Term* t, Term* l, Term* r) { return make(Term{tag, 0, t, l, r}); }

static Code compile(const Term* term) {
  if (!term) return {};
  long n = term->number;
  Code test = compile(term->test), a = compile(term->left), b = compile(term->right);
  switch (term->tag) {
  case Const: return [=](long*) { return n; };
  case Var: return [=](long* vars) { return vars[n]; };
  case Add:
    return [=](long* vars) {
      long x = a(vars);
      return x + b(vars);
    };
  case Mul:
    return [=](long* vars) {
      long x = a(vars);
      return x * b(vars);
    };
  case Mod:
    return [=](long* vars) {
      long x = a(vars);
      return x % b(vars);
    };
  case Less:
    return [=](long* vars) {
      long x = a(vars);
      return long(x < b(vars));
    };
  case If: return [=](long* vars) { return test(vars) != 0 ? a(vars) : b(vars); };
  case Set:
    return [=](long* vars) {
      vars[n] = b(vars);
      return 0L;
    };
  case Seq:
    return [=](long* vars) {
      a(vars);
      return b(vars);
    };
  case While:
    return [=](long* vars) {
      while (a(vars) != 0) b(vars);
      return 0L;
    };
  }
}

static Term* generate(long depth, auto& random) {
  if (depth == 0) return random(3) == 0 ? term(Const, random(100)) : term(Var, random(3));
  Term* l = generate(depth - 1, random);
  Term* r = generate(depth - 1, random);
  switch (random(4)) {
  case 0: return term(Mod, term(Mul, l, r), term(Const, 1009));
  case 1: return term(If, term(Less, term(Var, 0), term(Const, random(100))), l, r);
  default: return term(Add, l, r);
  }
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 4000), seed = 1, sum = 0;
  auto random = [&](long bound) {
    seed = (seed * 75 + 74) % 65537;
    return seed % bound;
  };
  Term *i = term(Var, 0), *x = term(Var, 1);
  Code programs[16];
  for (Code& program : programs) {
    Term* body = term(Seq, term(Set, 1, term(Mod, term(Add, x, generate(4, random)), term(Const, 1009))),
                      term(Set, 0L, term(Add, i, term(Const, 1))));
    program = compile(term(Seq, term(While, term(Less, i, term(Const, 100)), body), x));
  }
  for (long round = 0; round < size; round++) {
    for (long k = 0; k < 16; k++) {
      long vars[] = {0, k, round % 1009};
      sum = (sum * 31 + programs[k](vars)) % 1'000'003;
    }
  }
  print(sum);
}
