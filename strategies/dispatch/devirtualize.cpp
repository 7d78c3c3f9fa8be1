// Turns each virtual call into tests of the classes that can reach it, and direct calls.
//   before: invoke area(shape)
//   after:  if shape is Circle { circle_area(shape as Circle) } else { square_area(shape as Square) }
// An object's class is already the tag that `defunc` would give it, so no type changes. A test of a class also loses
// the classes that cannot reach it.
#include "strategies/dispatch/devirtualize.h"

#include "ir/traverse.h"
#include "strategies/analysis/open_places.h"
#include "strategies/dispatch/method_calls.h"

#include <llvm/ADT/STLExtras.h>

#include <unordered_set>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Halves the targets with each test, so that a large set costs few.
Op pickAndCall(Builder& builder, const Invoke& call, TypeId result, std::span<const MethodTarget> targets) {
  if (targets.empty()) return Nested{{}, Block{.exit = Unreachable{}}};
  if (targets.size() == 1) return callMethod(builder, call, targets.front().method);
  const auto branchTo = [&](std::span<const MethodTarget> half) {
    return builder.makeBlock(
        [&](Builder& inner) { return inner.emit(result, pickAndCall(inner, call, result, half)); });
  };
  const std::span<const MethodTarget> first = targets.first(targets.size() / 2);
  return If{testForTargets(builder, call, first), branchTo(first), branchTo(targets.subspan(first.size()))};
}

class Devirtualizer {
public:
  Devirtualizer(Module& module, Journal& journal, VirtualCallLimits limits)
      : module_(module), journal_(journal), limits_(limits), flow_(module, Flow::NominalTypes::Split),
        open_(module, flow_) {}

  void run() {
    for (const FuncId id : module_.functions.ids()) countInnerCalls(id);
    for (const FuncId id : module_.functions.ids())
      rewrite(module_, module_.functions[id].body, [&](Stmt& stmt, Builder& builder) {
        if (const auto* call = stmt.as<Invoke>()) stmt.op = replaceCall(*call, module_.typeOf(stmt.result), builder);
        if (auto* test = stmt.as<IsInstance>()) stmt.op = narrow(std::move(*test));
        return false;
      });
  }

private:
  /// What the calls of one selector share if they have the same targets.
  struct MethodSet {
    std::vector<MethodTarget> targets;
    uint32_t innerCalls = 0;
    FuncId dispatcher;
  };

  MethodSet& setOf(const Invoke& call) {
    std::vector<MethodTarget> targets = flow_.targetsOf(call);
    const auto [entry, isNew] = sets_.try_emplace({module_.typeOf(call.args.front()), call.selector, targets});
    if (isNew) entry->second.targets = std::move(targets);
    return entry->second;
  }

  /// Counts the calls that a method makes of its own set, on an object that its receiver holds, and then waits for.
  void countInnerCalls(FuncId id) {
    const Block& body = module_.functions[id].body;
    if (body.params.empty()) return;
    std::unordered_set<VarId> receivers{body.params.front()}, children;
    walk(body, [&](const Stmt& stmt) {
      if (const auto* cast = stmt.as<Cast>())
        for (std::unordered_set<VarId>* names : {&receivers, &children})
          if (names->contains(cast->object.var())) names->insert(stmt.result);
      if (const auto* load = stmt.as<GetField>(); load && receivers.contains(load->object.var()))
        children.insert(stmt.result);
      const auto* call = stmt.as<Invoke>();
      if (!call || call->isTail || !children.contains(call->args.front().var())) return;
      MethodSet& set = setOf(*call);
      set.innerCalls += llvm::any_of(set.targets, [&](const MethodTarget& target) { return target.method == id; });
    });
  }

  std::optional<LeftVirtual::Reason> reasonToSpare(const Invoke& call, const MethodSet& set) const {
    if (open_.contains(call.args.front())) return LeftVirtual::Reason::InOtherUnit;
    if (set.targets.size() <= 1) return std::nullopt;
    if (set.innerCalls > 0 && set.innerCalls >= limits_.treeCalls) return LeftVirtual::Reason::InTreeOfObjects;
    if (set.targets.size() > limits_.maxMethods) return LeftVirtual::Reason::TooManyMethods;
    return std::nullopt;
  }

  Op replaceCall(const Invoke& call, TypeId result, Builder& builder) {
    MethodSet& set = setOf(call);
    const std::string& name = module_.selectors[call.selector].name;
    if (const std::optional<LeftVirtual::Reason> reason = reasonToSpare(call, set)) {
      journal_.record(builder.where, LeftVirtual{name, *reason, set.targets.size()});
      return call;
    }
    if (!set.targets.empty())
      journal_.record(builder.where, Devirtualized{name, namesOf(module_, set.targets), set.targets.size()});
    if (set.targets.size() <= 1) return pickAndCall(builder, call, result, set.targets);
    // One dispatcher for all of a set's calls keeps the program from growing by methods times calls.
    if (!set.dispatcher) set.dispatcher = addDispatcher(call, result, set.targets, madeUpFor(builder.where));
    return Call{set.dispatcher, call.args, call.isTail};
  }

  FuncId addDispatcher(const Invoke& model, TypeId result, std::span<const MethodTarget> targets, Origin where) {
    Function dispatcher{"invoke_" + module_.selectors[model.selector].name, result, {}, where};
    Invoke call{model.selector, {}, /*isTail=*/true};
    for (const auto [arg, param] : llvm::zip_equal(model.args, module_.functions[targets.front().method].body.params))
      call.args.emplace_back(
          dispatcher.body.params.emplace_back(module_.newVariable(module_.typeOf(arg), module_.variables[param].name)));
    Builder builder(module_, dispatcher.body, where);
    dispatcher.body.exit = Yield{builder.emit(result, pickAndCall(builder, call, result, targets))};
    return module_.functions.add(std::move(dispatcher));
  }

  Op narrow(IsInstance test) {
    if (open_.contains(test.object)) return test;
    const std::set<ClassId> possible = flow_.classesOf(test.object);
    std::erase_if(test.classes, [&](ClassId each) { return !possible.contains(each); });
    return test.classes.empty() ? Op(Copy{Atom::ofBool(false)}) : Op(std::move(test));
  }

  Module& module_;
  Journal& journal_;
  VirtualCallLimits limits_;
  Flow flow_;
  OpenPlaces open_;
  std::map<std::tuple<TypeId, SelectorId, std::vector<MethodTarget>>, MethodSet> sets_;
};

} // namespace

void devirtualize(Module& module, Journal& journal, VirtualCallLimits limits) {
  Devirtualizer(module, journal, limits).run();
}

} // namespace funarg::strategies
