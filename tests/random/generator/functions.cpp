// Scopes, functions and the rules that make their calls end.
#include "tests/random/generator/writer.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>
#include <utility>

namespace funarg::test::generator {
namespace {

constexpr int maxStepsInBody = 300;

} // namespace

std::string cat(std::initializer_list<std::string> parts) { return llvm::join(parts, ""); }

std::string Writer::choose(std::initializer_list<Choice> choices) {
  int total = 0;
  for (const Choice& choice : choices) total += choice.weight;
  for (;;) {
    int roll = dice_.below(total);
    const auto* choice = choices.begin();
    for (; roll >= choice->weight; ++choice) roll -= choice->weight;
    if (std::string text = choice->write(); !text.empty()) return text;
  }
}

std::string Writer::declare(Type type, bool isMutable) {
  const char* stem = type->kind == Kind::Function ? "f" : "x";
  scope_.push_back({.name = freshName(stem), .type = type, .changes = isMutable, .isAssignable = isMutable});
  return scope_.back().name;
}

/// Innermost first.
std::vector<Variable> Writer::visible(llvm::function_ref<bool(const Variable&)> isWanted) const {
  std::vector<Variable> found;
  std::set<std::string_view> names;
  for (size_t index = scope_.size(); index-- > 0;) {
    const Variable& variable = scope_[index];
    const bool isHidden = !names.insert(variable.name).second;
    const size_t firstUsable = variable.type->kind == Kind::Address ? body_.firstLocal : body_.firstCapturable;
    if (!isHidden && (variable.isStatic || index >= firstUsable) && isWanted(variable)) found.push_back(variable);
  }
  return found;
}

std::optional<Variable> Writer::pickVariable(llvm::function_ref<bool(const Variable&)> isWanted) {
  const std::vector<Variable> found = visible(isWanted);
  if (found.empty()) return std::nullopt;
  return found[dice_.below(dice_.oneIn(2) ? found.size() : 1 + dice_.below(found.size()))];
}

std::string Writer::scoped(Text write) {
  const size_t size = scope_.size();
  std::string text = write();
  scope_.resize(size);
  return text;
}

/// Has `write` write the function `self`, with its parameters in scope, and then fills in its cost.
std::string Writer::function(Variable& self, llvm::function_ref<std::string(const std::string& params)> write) {
  const Body outer = std::exchange(body_, {.result = self.type->result(),
                                           .isOnlyCalled = self.isOnlyCalled,
                                           .firstLocal = scope_.size(),
                                           .firstCapturable = self.isStatic ? scope_.size() : body_.firstCapturable});
  std::string text = scoped([&] {
    std::vector<std::string> params;
    for (const Type type : self.type->params()) params.push_back(declare(type) + ": " + type->spelling);
    return write(llvm::join(params, ", "));
  });
  self.cost = std::exchange(body_, outer).cost;
  return text;
}

std::string Writer::lambda(Variable& self, int depth) {
  self.isStatic = !inGeneric_ && dice_.oneIn(12);
  return function(self, [&](const std::string& params) {
    const Type result = self.type->result();
    return cat({tagMark(), self.isStatic ? "static (" : "(", params, ") => ",
                depth > 0 && dice_.oneIn(2) ? block(result, depth) : expression(result, depth)});
  });
}

/// Named functions that may call each other.
std::string Writer::functionGroup(int count, bool isTopLevel, int depth) {
  const size_t first = scope_.size();
  for (int index = 0; index < count; ++index) {
    // Sharing a result lets the members call each other in tail position.
    const Type type = functionType();
    scope_.push_back({.name = freshName(isTopLevel ? "top" : "local"),
                      .type = index == 0 ? type : types_.function(type->params(), scope_.back().type->result()),
                      .isStatic = isTopLevel || (!inGeneric_ && dice_.oneIn(8)),
                      .isOnlyCalled = dice_.oneIn(2),
                      .isBeingDefined = true});
  }
  std::string text;
  for (size_t index = first; index < scope_.size(); ++index) {
    Variable self = scope_[index];
    budget_ = std::max(budget_, scale_ * (isTopLevel ? dice_.between(4, 14) : 2));
    text += function(self, [&](const std::string& params) {
      const Type result = self.type->result();
      return cat({self.isStatic && !isTopLevel ? "static fn " : "fn ", self.name, "(", params, ") -> ",
                  result->spelling, " ", block(result, depth), "\n"});
    });
    scope_[index] = self;
  }
  for (Variable& member : llvm::drop_begin(scope_, first)) member.isBeingDefined = false;
  return text;
}

/// Whether a call of `root`, or of something reached from it, needs no fuel. If so, it is charged to this body.
bool Writer::mayCallFreely(const Variable& root, bool callsRootOnly) {
  const Cost cost = callsRootOnly ? root.cost : Cost{};
  const int steps = body_.cost.steps + body_.repeats * cost.steps;
  if (root.isBeingDefined || steps > maxStepsInBody) return false;
  if (cost.callsUnknown && !body_.isOnlyCalled) {
    const bool isLocal = llvm::any_of(llvm::drop_begin(scope_, body_.firstLocal),
                                      [&](const Variable& local) { return local.name == root.name; });
    const bool isOlder = callsRootOnly && !root.changes && !root.isOnlyCalled && !isLocal;
    if (!isOlder || body_.cost.callsUnknown || body_.inLoop) return false;
  }
  body_.cost = {steps, body_.cost.callsUnknown || cost.callsUnknown};
  return true;
}

std::string Writer::guardCall(const Variable& root, bool callsRootOnly, const std::string& call,
                              const std::string& otherwise) {
  return mayCallFreely(root, callsRootOnly) ? call : "if spend() { " + call + " } else { " + otherwise + " }";
}

/// The type of one use of `function`, with a choice made for each type parameter that `bindings` leaves open.
Type Writer::instantiate(const Variable& function, Bindings bindings) {
  if (!function.isGeneric) return function.type;
  for (Type& bound : bindings)
    if (!bound) bound = commonType();
  return types_.substitute(function.type, bindings);
}

} // namespace funarg::test::generator
