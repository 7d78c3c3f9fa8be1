// Defunctionalization: each lambda set becomes a variant with a case per member, and each call a match.
//   before: let f = @bind add Add(n);        f(x)
//   after:  let f = Fn.Add(Add(n));          match f { Add(env) => add(env, x), Negate(env) => negate(env, x) }
// Closure records become plain values, so that making a function allocates nothing. They stay objects where a set
// contains itself, is too large, or is assigned to after it is made, as mutually recursive closures are. A set of
// nothing but objects is a union, whose tag is the object's header.
// Virtual calls are made direct first, by devirtualize.cpp.
// `defunc-some` leaves alone the sets that a code pointer or a table serves better, and boxes the closures that would
// be copied too often. Both leave alone the sets that reach another unit.
// Needs: a converted program. Leaves: after `defunc`, no function types and no indirect calls.
#include "strategies/dispatch/defunc.h"

#include "ir/builder.h"
#include "ir/builtins.h"
#include "ir/editing.h"
#include "ir/prim_traits.h"
#include "ir/traverse.h"
#include "ir/visit.h"
#include "strategies/analysis/boxing.h"
#include "strategies/analysis/copying_costs.h"
#include "strategies/analysis/open_places.h"
#include "strategies/analysis/record_uses.h"
#include "strategies/dispatch/devirtualize.h"
#include "strategies/dispatch/retyping.h"

#include <algorithm>

namespace funarg::strategies {
namespace {

using namespace ir;

/// Past this, copying a function value on every call and capture costs more than allocating it once.
constexpr Option maxClosureWordsOption{"max-words", 8, "the largest function value that is passed by value", 64};

/// From this many calls among a set's own members, as in a tree of closures, one shared jump is too hard to predict.
constexpr Option treeCallsOption{"tree-calls", 6, "how many calls among a set's own members make it a tree"};

/// Past this, the tests that pick a method cost more than a load from the table and an indirect call.
constexpr Option maxMethodsOption{"max-methods", 8, "the most methods that a virtual call picks among by tests"};

class Defunctionalizer : Retyper {
public:
  Defunctionalizer(Module& module, Journal& journal, const Settings& settings)
      : Retyper(module, Flow::NominalTypes::Shared), journal_(journal), settings_(settings), uses_(module) {
    const OpenPlaces open(module, flow_);
    for (const FlowId set : open.classes()) spared_.emplace(set, Boxed::Reason::InOtherUnit);
  }

  /// Finds the sets whose members often call captured functions of the same set and wait for the result.
  void spareTreesOfClosures() {
    std::unordered_map<FlowId, uint32_t> innerCalls;
    for (const FuncId id : module_.functions.ids()) {
      std::unordered_set<VarId> captures;
      const Block& body = module_.functions[id].body;
      walk(body, [&](const Stmt& stmt) {
        const auto* load = stmt.as<GetField>();
        if (load && !body.params.empty() && load->object == body.params.front()) captures.insert(stmt.result);
        const auto* call = stmt.as<Apply>();
        if (!call || call->isTail || !captures.contains(call->callee.var())) return;
        const FlowId set = flow_.of(call->callee.var());
        if (std::ranges::binary_search(flow_[set].members, id) && ++innerCalls[set] >= settings_[treeCallsOption])
          spared_.emplace(set, Boxed::Reason::InTreeOfClosures);
      });
    }
  }

  void run(bool weighsCopies) {
    retypePlaces();
    if (weighsCopies) limitOftenCopiedClosures();
    chooseForms();
    for (const FuncId id : module_.functions.ids())
      rewrite(module_, module_.functions[id].body,
              [&](Stmt& stmt, Builder& builder) { return replace(stmt, builder); });
  }

private:
  struct LambdaSet {
    std::vector<FuncId> members; ///< Sorted.
    bool hasNull = false;        ///< As the first case, so that it is the zero value.
    bool needsIdentity = false;
    FuncId dispatcher;

    std::optional<uint32_t> caseOf(FuncId code) const {
      const auto found = std::ranges::lower_bound(members, code);
      if (found == members.end() || *found != code) return std::nullopt;
      return found - members.begin() + hasNull;
    }
  };

  // ---- Types ----

  TypeId closureOf(FuncId code) const { return module_.typeOf(module_.functions[code].body.params.front()); }

  TypeId typeOfSet(FlowId place) override {
    const Flow::Class& flow = flow_[place];
    if (spared_.contains(place)) {
      for (const FuncId member : flow.members) withCodePointer_.emplace(member, spared_.at(place));
      return signatureOf(place);
    }
    const LambdaSet set{flow.members, flow.members.empty() || (flow.mayBeNull && flow.isTestedForNull),
                        flow.isComparedByIdentity};
    VariantType variant{"Fn", {}, VariantForm::Unboxed};
    if (set.hasNull) variant.cases.push_back({"Null"});
    for (const FuncId member : set.members)
      variant.cases.push_back({module_.functions[member].name, {closureOf(member)}});
    const TypeId type = module_.types.add(std::move(variant));
    sets_[type] = set;
    return type;
  }

  TypeId nominalFor(TypeId type) override {
    if (const auto* record = module_.types.as<RecordType>(type); record && record->holdsCode())
      closures_.push_back(type);
    return type;
  }

  FlowId partOf(FlowId whole, Flow::PartKey key, TypeId type) override { return flow_.part(whole, key, type); }

  void limitOftenCopiedClosures() {
    limits_ = findOftenCopiedTypes(module_);
    // A member that is too wide is boxed first, which may bring its set within the limit.
    for (const auto& [type, set] : sets_)
      for (const TypeId closure : module_.types.components(type))
        if (limitOf(type).words < limitOf(closure).words) limits_[closure] = limitOf(type);
  }

  SizeLimit limitOf(TypeId type) const {
    const SizeLimit usual{settings_[maxClosureWordsOption], Boxed::Reason::TooLarge};
    const auto found = limits_.find(type);
    return found != limits_.end() && found->second.words < usual.words ? found->second : usual;
  }

  void chooseForms() {
    for (const auto& [code, reason] : withCodePointer_) boxed_.emplace(closureOf(code), reason);
    std::vector<TypeId> candidates;
    for (const auto& [type, set] : sets_) candidates.push_back(type);
    for (const auto& [type, set] : sets_)
      if (set.needsIdentity)
        for (const FuncId code : set.members) box(closureOf(code), Boxed::Reason::ComparedByReference);
    for (const TypeId closure : closures_) {
      if (boxed_.contains(closure)) continue;
      module_.types.record(closure).form = RecordForm::Value;
      uses_.needsIdentity(closure) ? box(closure, Boxed::Reason::AssignedLater) : candidates.push_back(closure);
    }
    const auto maxWords = [&](TypeId type) { return limitOf(type).words; };
    for (const auto& [type, reason] : findTypesToBox(module_.types, candidates, maxWords)) {
      const auto why = reason == BoxReason::ContainsItself ? Boxed::Reason::ContainsItself : limitOf(type).reason;
      for (const TypeId closure : sets_.contains(type) ? module_.types.components(type) : std::vector{type})
        box(closure, why);
    }
    for (const auto& [type, set] : sets_)
      if ((set.needsIdentity || !set.members.empty()) &&
          std::ranges::all_of(set.members, [&](FuncId code) { return boxed_.contains(closureOf(code)); }))
        module_.types.variant(type).form = VariantForm::Union;
  }

  void box(TypeId closure, Boxed::Reason why) {
    if (boxed_.emplace(closure, why).second) module_.types.record(closure).form = RecordForm::Object;
  }

  // ---- Statements ----

  bool replace(Stmt& stmt, Builder& builder) {
    dispatch(
        stmt.op, [&](New& op) { choosePlacement(op, stmt); },
        [&](const Bind& op) {
          if (isVariant(stmt.result)) stmt.op = Construct{*setOf(stmt.result).caseOf(op.code), {op.closure}};
        },
        [&](const Apply& op) {
          if (isVariant(op.callee)) stmt.op = replaceCall(op, module_.typeOf(stmt.result), builder);
        },
        [&](IfBound& op) { stmt.op = replaceTest(std::move(op)); },
        [&](const Prim& op) {
          if (testsNull(op.op) && isVariant(op.args[0])) stmt.op = replaceNullTest(op, stmt.where);
        },
        // These only move function values, so the new types are all that they need.
        ignoring<Copy, Read, Assign, GetGlobal, SetGlobal, GetField, SetField, Construct, NewArray, ArrayOf, GetElement,
                 SetElement, VariableAddress, GlobalAddress, FieldAddress, ElementAddress, Load, Store, Cast,
                 IsInstance, Lambda, FunctionRef, Call, Invoke, If, Match, Nested, Loop, For, Try, Search, Suspend,
                 Resume, CopyStart>());
    return false;
  }

  bool isVariant(const Atom& function) const { return sets_.contains(module_.typeOf(function)); }
  LambdaSet& setOf(const Atom& function) { return sets_.at(module_.typeOf(function)); }

  void choosePlacement(New& op, const Stmt& stmt) {
    const TypeId type = module_.typeOf(stmt.result);
    const auto* record = module_.types.as<RecordType>(type);
    if (!record) return;
    if (record->form == RecordForm::Value) op.placement = Placement::Heap;
    if (record->kind != ObjectKind::Closure) return;
    const auto boxed = boxed_.find(type);
    if (record->form == RecordForm::Value)
      journal_.record(stmt.where, Unboxed{});
    else if (op.fields.empty())
      op.placement = Placement::Static;
    else if (boxed != boxed_.end())
      journal_.record(stmt.where, Boxed{boxed->second});
  }

  Op replaceCall(const Apply& call, TypeId result, Builder& builder) {
    LambdaSet& set = setOf(call.callee);
    if (set.members.size() <= 1) return matchAndCall(call, builder);
    // One dispatcher for all of a set's calls keeps the program from growing by members times calls.
    std::vector<Atom> args{call.callee};
    args.insert(args.end(), call.args.begin(), call.args.end());
    if (!set.dispatcher) set.dispatcher = addDispatcher(set, args, result, madeUpFor(builder.where));
    return Call{set.dispatcher, std::move(args), call.isTail};
  }

  FuncId addDispatcher(const LambdaSet& set, const std::vector<Atom>& args, TypeId result, Origin where) {
    Function dispatcher{"apply", result, {}, where};
    std::vector<VarId>& params = dispatcher.body.params;
    const std::vector<VarId>& model = module_.functions[set.members.front()].body.params;
    for (size_t index = 0; index < args.size(); ++index)
      params.push_back(
          module_.newVariable(module_.typeOf(args[index]), index ? module_.variables[model[index]].name : "f"));
    Builder builder(module_, dispatcher.body, where);
    const Apply call{params.front(), {params.begin() + 1, params.end()}, /*isTail=*/true};
    dispatcher.body.exit = Yield{builder.emit(result, matchAndCall(call, builder))};
    return module_.functions.add(std::move(dispatcher));
  }

  Match matchAndCall(const Apply& call, Builder& builder) {
    const LambdaSet& set = setOf(call.callee);
    Match match{call.callee};
    if (set.hasNull) match.arms.push_back({0, Block{.exit = Unreachable{}}});
    for (const FuncId code : set.members) {
      const VarId closure = module_.newVariable(closureOf(code), "env");
      std::vector<Atom> args{closure};
      args.insert(args.end(), call.args.begin(), call.args.end());
      const auto callMember = [&](Builder& arm) { return arm.call(code, args, call.isTail); };
      match.arms.push_back({set.caseOf(code), builder.makeBlock(callMember, {closure})});
    }
    return match;
  }

  Op replaceTest(IfBound test) {
    if (!isVariant(test.function) && withCodePointer_.contains(test.code)) return test;
    const auto tested = isVariant(test.function) ? setOf(test.function).caseOf(test.code) : std::nullopt;
    if (!tested) return Nested{{}, std::move(test.otherwise)};
    const LambdaSet& set = setOf(test.function);
    Match match{test.function};
    match.arms.push_back({tested, std::move(test.then)});
    if (set.members.size() + set.hasNull > 1) match.arms.push_back({std::nullopt, std::move(test.otherwise)});
    return match;
  }

  Op replaceNullTest(const Prim& test, Origin where) {
    const LambdaSet& set = setOf(test.args[0]);
    const bool asks = test.op == PrimOp::IsNull;
    const Atom ifPresent = asks ? Atom::ofBool(false) : Atom();
    if (!set.hasNull) return Copy{ifPresent};
    Match match{test.args[0]};
    match.arms.push_back({0, Block{.exit = asks ? Exit(Yield{Atom::ofBool(true)})
                                                : Fail{module_.literal(nullReference(where).message), where}}});
    if (!set.members.empty()) match.arms.push_back({std::nullopt, Block{.exit = Yield{ifPresent}}});
    return match;
  }

  Journal& journal_;
  const Settings& settings_;
  RecordUses uses_;
  std::unordered_map<FlowId, Boxed::Reason> spared_;
  std::unordered_map<FuncId, Boxed::Reason> withCodePointer_; ///< The members of the spared sets.
  std::map<TypeId, LambdaSet> sets_;
  std::vector<TypeId> closures_;
  std::unordered_map<TypeId, SizeLimit> limits_;
  std::unordered_map<TypeId, Boxed::Reason> boxed_;
};

void defunctionalize(Module& module, Journal& journal, const Settings& settings, bool sparesTrees) {
  removeUnreachableFunctions(module);
  if (module.classes.size() > 0 || module.selectors.size() > 0) {
    devirtualize(module, journal,
                 sparesTrees ? VirtualCallLimits{settings[treeCallsOption], settings[maxMethodsOption]}
                             : VirtualCallLimits{});
    removeUnreachableFunctions(module);
  }
  Defunctionalizer pass(module, journal, settings);
  if (sparesTrees) pass.spareTreesOfClosures();
  pass.run(/*weighsCopies=*/sparesTrees);
  removeUnreachableFunctions(module);
}

} // namespace

void defunctionalizeAll(Module& module, Journal& journal, const Settings& settings) {
  defunctionalize(module, journal, settings, /*sparesTrees=*/false);
}

void defunctionalizeSome(Module& module, Journal& journal, const Settings& settings) {
  defunctionalize(module, journal, settings, /*sparesTrees=*/true);
}

std::vector<Option> defuncOptions() { return {maxClosureWordsOption}; }
std::vector<Option> defuncSomeOptions() { return {maxClosureWordsOption, treeCallsOption, maxMethodsOption}; }

} // namespace funarg::strategies
