// Writes one random program. items.cpp has its outline, and the other files are named for what they write.
//
// Why a program ends, though closures can be stored anywhere: loops have small bounds, and a call is written as
// `if spend() { call } else { ... }`, which uses up a global fuel, unless it is safe for one of three reasons.
//   - The callee is known, is complete, and makes only such calls itself.
//   - The caller is never a value. Every cycle has a caller that is one, or a recursive call, which spends or counts
//   down.
//   - It is the caller's only other call, and of a function value that is older than the caller.
// A method that is invoked counts as a value, and a search for a handler spends fuel too.
// Lists and strings grow by a constant at a time, and arrays have at least two elements.
#pragma once

#include "tests/random/dice.h"
#include "tests/random/generator/types.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>

namespace funarg::test::generator {

/// Joins `parts`. Unlike the operands of `+`, they are evaluated in order, so a seed means the same to every compiler.
std::string cat(std::initializer_list<std::string> parts);

/// What running a function may do.
struct Cost {
  int steps = 25;
  bool callsUnknown = true; ///< Without spending fuel.
};

struct Variable {
  std::string name;
  Type type;
  bool changes = false;
  bool isAssignable = false;
  bool isStatic = false;     ///< Whether a static function may use it.
  bool isOnlyCalled = false; ///< A function that is never a value.
  bool isGeneric = false;
  bool isBeingDefined = false;
  Cost cost; ///< Of calling it.
};

class Writer {
public:
  explicit Writer(uint64_t seed) : dice_(seed), isLowered_(seed % 2 == 1) {}
  std::string program();

private:
  /// The function that is being written.
  struct Body {
    Type result = nullptr;
    bool isOnlyCalled = true;
    size_t firstLocal = 0;      ///< In `scope_`.
    size_t firstCapturable = 0; ///< In `scope_`: the first local of the innermost static function.
    int repeats = 1;            ///< How often the enclosing loops run.
    bool inLoop = false;
    bool inFilter = false;
    bool isCaught = false; ///< Within the body of one of its own `@try`s that has a filter.
    Cost cost{0, false};
    std::string holder; ///< The variable, if the function may suspend here.
    int points = 0;
  };
  /// An expression that takes a variable apart.
  struct Path {
    std::string text;
    Type type;
    int calls = 0;
  };
  /// What has an address.
  struct Place {
    std::string text;
    Type type;
    bool mayBeLocal; ///< Whether it may end before the function returns.
  };
  /// One of several things to write. It may decline by giving nothing.
  struct Choice {
    int weight;
    llvm::function_ref<std::string()> write;
  };
  using Text = llvm::function_ref<std::string()>;

  // ---- items.cpp ----
  std::string library();
  Type randomType(int depth = 2);
  TypeList randomTypes(int count, int depth);
  Type functionType(int depth = 2);
  Type commonType();
  std::string typeDeclaration();
  std::string method(Declaration& record);
  std::string global();
  std::string genericFunction();
  std::string tailLoop();
  std::string mainFunction(size_t firstItem, const std::string& ending);

  // ---- functions.cpp ----
  std::string choose(std::initializer_list<Choice> choices);
  std::string freshName(const char* stem) { return stem + std::to_string(++names_); }
  std::string declare(Type type, bool isMutable = false);
  std::vector<Variable> visible(llvm::function_ref<bool(const Variable&)> isWanted) const;
  std::optional<Variable> pickVariable(llvm::function_ref<bool(const Variable&)> isWanted);
  std::string scoped(Text write);
  std::string function(Variable& self, llvm::function_ref<std::string(const std::string& params)> write);
  std::string lambda(Variable& self, int depth);
  std::string functionGroup(int count, bool isTopLevel, int depth);
  bool mayCallFreely(const Variable& root, bool callsRootOnly);
  std::string guardCall(const Variable& root, bool callsRootOnly, const std::string& call,
                        const std::string& otherwise);
  Type instantiate(const Variable& function, Bindings bindings);

  // ---- expressions.cpp ----
  std::string expression(Type type, int depth);
  std::string operand(Type type, int depth) { return "(" + expression(type, depth) + ")"; }
  std::string expressions(const TypeList& types, int depth);
  std::string leaf(Type type) { return expression(type, 0); }
  std::string introduce(Type type, int depth);
  std::string literal(Type type);
  std::string scalar(Type type, int depth);
  std::string index(int depth);
  bool reaches(Type from, Type goal, int steps);
  void extend(Path& path, llvm::function_ref<bool(Type)> isWanted, int depth);
  std::string eliminate(Type goal, int depth);
  std::string callGeneric(Type goal, int depth);
  std::string match(const Variable& subject, Text arm);
  std::string matchSome(Text arm);
  std::string matchPair(Type type, int depth);
  std::string block(Type type, int depth);

  // ---- statements.cpp ----
  std::string statements(int count, int depth);
  std::string statementBlock(int depth, Text first = nullptr);
  std::string statement(int depth);
  std::string binding(Type type, const std::string& value, bool isMutable = false);
  std::string namedLambda(int depth);
  std::string curriedFunction(int depth);
  std::string countdown(int depth);
  std::string assignment(int depth);
  std::string loop(int depth, Text first = nullptr);
  std::string closureChain(int depth);
  std::string earlyExit(int depth);
  std::string failure();
  std::string printScalars();
  std::string observe(const Variable& variable, int steps);

  // ---- numbers.cpp ----
  bool isOtherNumber(Type type) const;
  std::string otherLiteral(Type type);
  std::string otherNumber(Type type, int depth);

  // ---- classes.cpp ----
  std::string hierarchy();
  std::string derivedRecord(const Declaration* base);
  std::string classWithMethods(const std::string& head, const std::string& receiver, Type self,
                               std::vector<std::string>& methods);
  std::string classMark(const Declaration& record);
  std::string upcast(Type goal, int depth);
  std::string downcast(Text branch);
  std::string invoke(const Member& selector, const std::string& object, int depth);
  std::string invokeSome(Type goal, int depth);
  std::string tagMark();
  std::string inspectFunction();
  std::string weakHandle(int depth);

  // ---- addresses.cpp ----
  void findPlaces(const Place& from, bool isPlace, int steps, std::vector<Place>& found);
  /// Those of `type`, or of any type if it is null.
  std::vector<Place> places(Type type);
  std::string addressStatement(int depth);
  std::string addressVariable(const Place& place, int depth);
  std::string addressFunction(Variable& self, Type target, bool isLambda, int depth);
  std::string callWithAddresses(const Variable& callee, int depth);

  // ---- exceptions.cpp ----
  std::string attempt(Text body, Text handled, int depth);
  std::string clause(const char* keyword, llvm::function_ref<std::string(const std::string& exception)> contents);
  std::string filter(const std::string& matched, int depth);
  std::string tryStatement(int depth);
  std::string raise(int depth);

  // ---- suspensions.cpp ----
  std::string coroutine(int depth);
  std::string suspension(int depth);

  Dice dice_;
  bool isLowered_;
  Types types_;
  TypeList commonTypes_; ///< Few, so that values of one type meet.
  std::vector<Variable> scope_;
  Body body_;
  bool inGeneric_ = false; ///< If so, a local of type `T` is in scope.
  bool mayFail_ = false;
  bool asksReceivers_ = false; ///< If so, every record object has a class.
  std::vector<Member> selectors_;
  std::vector<const Declaration*> hierarchy_; ///< The records whose classes have a method for every selector.
  std::vector<Variable> addressFunctions_;    ///< At the top level. Not in `scope_`, since they are never values.
  std::string holderRecords_;
  int fuel_ = 40;
  int scale_ = 1;  ///< Of the number of items and their sizes.
  int budget_ = 0; ///< How many more nodes the current item may have, leaves aside.
  int names_ = 0;
};

} // namespace funarg::test::generator
