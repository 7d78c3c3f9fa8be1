// A program's outline: a small library, then types, methods, globals and functions, and a `main` that uses them all.
#include "tests/random/generator/generator.h"
#include "tests/random/generator/writer.h"

#include <llvm/ADT/StringExtras.h>

namespace funarg::test {
namespace generator {
namespace {

constexpr int itemDepth = 3;

std::string indent(llvm::StringRef source) {
  std::string text;
  size_t depth = 0;
  for (const llvm::StringRef line : llvm::split(source.rtrim(), '\n')) {
    text += std::string(2 * (depth - line.starts_with("}")), ' ') + line.str() + "\n";
    depth += line.count('{') - line.count('}');
  }
  return text;
}

} // namespace

// ---- Types ----

TypeList Writer::randomTypes(int count, int depth) {
  TypeList types;
  while (std::ssize(types) < count) types.push_back(randomType(depth));
  return types;
}

Type Writer::randomType(int depth) {
  if (inGeneric_ && dice_.oneIn(3)) return types_.t;
  if (!commonTypes_.empty() && dice_.oneIn(3)) return dice_.pick(commonTypes_);
  if (depth <= 0 || dice_.oneIn(4)) {
    if (isLowered_ && dice_.oneIn(3)) return dice_.pick(types_.otherNumbers);
    const TypeList rarer{types_.boolean, types_.real, types_.string, types_.byte, types_.unit};
    return dice_.oneIn(3) ? dice_.pick(rarer) : types_.integer;
  }
  switch (dice_.below(7)) {
  case 0: return types_.tuple(randomTypes(dice_.between(2, 3), depth - 1));
  case 1: return types_.array(randomType(depth - 1));
  case 2:
  case 3: {
    const Declaration& declaration = types_.declarations[dice_.below(types_.declarations.size())];
    return types_.declared(declaration, randomType(depth - 1));
  }
  default: return functionType(depth);
  }
}

Type Writer::functionType(int depth) {
  if (const Type common = commonType(); common->kind == Kind::Function && !dice_.oneIn(3)) return common;
  // Ten arguments are more than fit in registers.
  TypeList params =
      dice_.oneIn(20) ? randomTypes(dice_.between(7, 10), 0) : randomTypes(dice_.between(0, 2), depth - 1);
  return types_.function(std::move(params), randomType(depth - 1));
}

Type Writer::commonType() { return inGeneric_ && dice_.oneIn(3) ? types_.t : dice_.pick(commonTypes_); }

std::string Writer::typeDeclaration() {
  Declaration made{.isRecord = dice_.oneIn(2), .isGeneric = dice_.oneIn(3)};
  made.isValue = isLowered_ && made.isRecord && dice_.oneIn(2);
  made.name = freshName(made.isRecord ? "Record" : "Variant");
  inGeneric_ = made.isGeneric;
  for (int count = dice_.between(made.isRecord ? 1 : 2, 3); count > 0; --count) {
    const std::string name = freshName(made.isRecord ? "field" : "Case");
    made.members.push_back({name, randomTypes(made.isRecord ? 1 : dice_.between(0, 2), 1)});
  }
  inGeneric_ = false;

  Declaration& declaration = types_.declarations.emplace_back(made);
  const Type self = types_.declared(declaration, types_.t);
  if (!made.isRecord && dice_.oneIn(2))
    declaration.members.back().types.push_back(
        dice_.pick(TypeList{self, types_.function({}, self), types_.function({self}, types_.integer)}));
  commonTypes_.push_back(types_.declared(declaration, commonType()));

  std::vector<std::string> members;
  for (const auto& [name, types, isMethod] : declaration.members)
    members.push_back(made.isRecord   ? name + ": " + spell(types)
                      : types.empty() ? name
                                      : name + "(" + spell(types) + ")");
  if (!made.isRecord) return "type " + self->spelling + " = " + llvm::join(members, " | ") + ";\n";
  std::string text = "record " + self->spelling + "(" + llvm::join(members, ", ") + ");\n";
  if (made.isValue) return "@value " + text;
  for (int count = made.isGeneric ? 0 : dice_.between(1, 2); count > 0; --count) text += method(declaration);
  return text;
}

// ---- Items ----

std::string Writer::library() {
  const Type t = types_.t, u = types_.u, integer = types_.integer;
  const auto fn = [&](TypeList params, Type result) { return types_.function(std::move(params), result); };
  Declaration& list = types_.declarations.emplace_back(Declaration{.name = "List", .isGeneric = true});
  const Type listOfT = types_.declared(list, t);
  list.members = {{"Nil"}, {"Cons", {t, listOfT}}};
  types_.declarations.push_back(
      {"Box", true, true, {{"item", {t}}, {"get", {fn({}, t)}, true}, {"swap", {fn({t}, t)}, true}}});

  struct Entry {
    const char* name;
    Type type;
    bool callsArgument;
    const char* definition;
  };
  const Entry entries[] = {
      {"id", fn({t}, t), false, "(x) { x }"},
      {"constant", fn({t}, fn({u}, t)), false, "(x) { _ => x }"},
      {"compose", fn({fn({t}, u), fn({u}, u)}, fn({t}, u)), false,
       "(f, g) { x => if spend() { g(f(x)) } else { f(x) } }"},
      {"partial", fn({fn({t, integer}, u), integer}, fn({t}, u)), false, "(f, n) { x => f(x, n) }"},
      {"once", fn({fn({}, t)}, fn({}, t)), false,
       "(f) { var memo = Nil; () => match memo { Cons(x, _) => x, Nil => { let x = f(); memo = Cons(x, Nil); x } } }"},
      {"apply", fn({fn({t}, u), t}, u), true, "(f, x) { f(x) }"},
      {"twice", fn({fn({t}, t), t}, t), true, "(f, x) { f(f(x)) }"},
      {"map", fn({fn({t}, u), listOfT}, types_.declared(list, u)), true,
       "(f, xs) { match xs { Nil => Nil, Cons(x, r) => Cons(f(x), if spend() { map(f, r) } else { Nil }) } }"},
      {"fold", fn({fn({u, t}, u), u, listOfT}, u), true,
       "(f, a, xs) { match xs { Nil => a, Cons(x, r) => if spend() { fold(f, f(a, x), r) } else { a } } }"},
      {"cps", fn({fn({t}, t), t, fn({t}, u)}, u), true,
       "(f, x, k) { if spend() && fuel % 4 != 0 { cps(f, x, y => k(f(y))) } else { k(x) } }"},
  };

  std::string text = "var fuel = " + std::to_string(fuel_) + R"(;
fn spend() -> bool { fuel -= 1; fuel > 0 }
type List<T> = Nil | Cons(T, List<T>);
record Box<T>(item: T);
fn Box.get<T>(self) -> T { self.item }
fn Box.swap<T>(self, item) -> T { let old = self.item; self.item = item; old }
)";
  for (const Entry& entry : entries) {
    if (!dice_.oneIn(3)) continue;
    // A lowered program infers no function's result.
    const auto [params, body] = llvm::StringRef(entry.definition).split(')');
    const std::string result = isLowered_ ? " -> " + entry.type->result()->spelling : "";
    text += cat({"fn ", entry.name, isLowered_ ? "<T, U>" : "", params.str(), ")", result, body.str(), "\n"});
    scope_.push_back({.name = entry.name,
                      .type = entry.type,
                      .isStatic = true,
                      .isOnlyCalled = true,
                      .isGeneric = true,
                      .cost = entry.callsArgument ? Cost{} : Cost{1, false}});
  }
  return text;
}

std::string Writer::method(Declaration& record) {
  Variable self{.name = freshName("method"), .type = functionType(), .isStatic = true};
  budget_ = dice_.between(2, 8);
  const std::string text = function(self, [&](const std::string& params) {
    scope_.push_back({"self", types_.declared(record, nullptr)});
    const Type result = self.type->result();
    return cat({"fn ", record.name, ".", self.name, "(self, ", params, ") -> ", result->spelling, " ",
                block(result, itemDepth), "\n"});
  });
  record.members.push_back({self.name, {self.type}, true});
  commonTypes_.push_back(self.type);
  return text;
}

std::string Writer::global() {
  const Type type = commonType();
  budget_ = 3;
  const std::string text = binding(type, expression(type, 2), !dice_.oneIn(4));
  scope_.back().isStatic = true;
  return text;
}

std::string Writer::genericFunction() {
  inGeneric_ = true;
  TypeList params = randomTypes(dice_.between(0, 2), 1);
  params.push_back(types_.t);
  Variable self{.name = freshName("generic"),
                .type = types_.function(params, randomType()),
                .isStatic = true,
                .isOnlyCalled = true,
                .isGeneric = true};
  budget_ = dice_.between(4, 10);
  const std::string text = function(self, [&](const std::string& declared) {
    const Type result = self.type->result();
    return cat({"fn ", self.name, "<T>(", declared, ") -> ", result->spelling, " ", block(result, itemDepth), "\n"});
  });
  inGeneric_ = false;
  scope_.push_back(self);
  return text;
}

/// Statements for `main`: a cycle of tail calls that overflows a small stack if a pass makes plain calls of them.
std::string Writer::tailLoop() {
  const std::string tail =
      dice_.pick({"spin(n - 1, g)", "spin(n - 1, () => n + step)", "bounce(() => spin(n - 1, g))",
                  "bounce(opaque(() => spin(n - 1, () => k)))", "{ fn go() -> int { k -= 1; spin(k, g) } go() }"});
  return cat({"var step = 0;\nfn bounce(f: fn() -> int) -> int { f() }\nfn spin(n: int, g: fn() -> int) -> int {\nvar "
              "k = n;\n",
              "step += g() & 3;\nif n <= 0 { return step; }\n", tail, "\n}\nprint(spin(6000, () => step));\n"});
}

std::string Writer::mainFunction(size_t firstItem, const std::string& ending) {
  const std::vector<Variable> items(scope_.begin() + static_cast<ptrdiff_t>(firstItem), scope_.end());
  const std::string refuel = "fuel = " + std::to_string(fuel_) + ";\n";
  body_ = {.firstLocal = scope_.size()};
  budget_ = scale_ * dice_.between(8, 40);
  std::string text = "fn main() {\n" + statements(budget_, itemDepth);
  std::vector<Variable> observed(scope_.begin() + static_cast<ptrdiff_t>(body_.firstLocal), scope_.end());
  observed.insert(observed.end(), items.begin(), items.end());
  for (const Variable& variable : observed) {
    if (variable.type->kind == Kind::Scalar) continue;
    const auto current = pickVariable([&](const Variable& each) { return each.name == variable.name; });
    budget_ = 2;
    body_.cost = {0};
    text += cat({variable.type->kind == Kind::Function ? refuel : "", observe(*current, 3)});
  }
  return cat({text, printScalars(), ending, "}\n"});
}

std::string Writer::program() {
  mayFail_ = dice_.oneIn(6);
  const bool loopsLong = dice_.oneIn(25);
  if (!loopsLong && dice_.oneIn(6)) scale_ = 3;
  if (loopsLong) fuel_ = 4; // The rest of the program has to fit in the small stack too.
  asksReceivers_ = isLowered_ && dice_.oneIn(3);
  std::string text = cat({loopsLong ? "// flags: --max-stack 256K\n" : "", isLowered_ ? "@format 1;\n" : "",
                          asksReceivers_ ? "@class Plain();\n" : "", library()});

  commonTypes_ = {types_.integer, types_.function(TypeList(dice_.between(0, 1), types_.integer), types_.integer)};
  commonTypes_.push_back(functionType());
  const size_t firstItem = scope_.size();
  for (int count = dice_.between(0, 2); count > 0; --count) text += typeDeclaration();
  if (isLowered_ && !dice_.oneIn(5)) text += hierarchy();
  commonTypes_.push_back(randomType());
  for (int count = scale_ * dice_.between(1, 3); count > 0; --count)
    text += choose({{3, [&] { return functionGroup(dice_.oneIn(4) ? 2 : 1, true, itemDepth); }},
                    {2, [&] { return global(); }},
                    {2, [&] { return genericFunction(); }},
                    {1 * isLowered_, [&] {
                       Variable self{.isStatic = true};
                       budget_ = dice_.between(2, 8);
                       std::string definition = addressFunction(self, commonType(), false, itemDepth);
                       addressFunctions_.push_back(self);
                       return definition;
                     }}});
  return indent(cat({text, mainFunction(firstItem, loopsLong ? tailLoop() : ""), holderRecords_}));
}

} // namespace generator

std::string generateProgram(uint64_t seed) { return generator::Writer(seed).program(); }

} // namespace funarg::test
