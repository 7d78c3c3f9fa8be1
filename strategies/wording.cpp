#include "strategies/wording.h"

#include "ir/execution.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ErrorHandling.h>

namespace funarg::strategies {
namespace {

std::string onLine(ir::Origin where, const ir::Sources& sources) {
  return where ? " on " + sources.describeLine(where) : "";
}

std::string wordsFor(const StoredCapture&) { return ""; }
std::string wordsFor(const Note& note) { return note.text; }

std::string wordsFor(const LinkedToMaker& link) {
  return "links to its maker's closure, to reach " + listNames(link.captures);
}

std::string wordsFor(const Represented& choice) {
  using enum Represented::Form;
  const std::string other = listNames({choice.other});
  switch (choice.form) {
  case Nothing: return "no closure: it is only ever called, and needs no variable";
  case Static: return "static: it needs no variable";
  case Variable: return "no closure: it is only ever called, and each call passes " + other;
  case RecordWithoutCode: return "no code pointer: it is only ever called";
  case SharedClosure: return "no closure: it is only ever called, and shares that of " + other;
  case SharedEnvironment: return "made at each use as a value: a lasting closure would be on a cycle";
  }
  llvm_unreachable("every form has words");
}

std::string wordsFor(const Lifted& lifted) {
  return "lifted: it is only ever called" +
         (lifted.arguments.empty() ? "" : ", and each call passes " + listNames(lifted.arguments));
}

std::string wordsFor(const NotLifted& refusal, const ir::Sources& sources) {
  using enum NotLifted::Reason;
  switch (refusal.reason) {
  case UsedAsValue: return "not lifted: it is used as a value";
  case NeighboursAreCompared: return "not lifted: the program compares delegates that are made beside it";
  case TooManyArguments:
    return "not lifted: it would take more than " + std::to_string(refusal.argumentLimit) + " arguments";
  case CarriedThroughRecursion: return "not lifted: each level of its recursion would save all its captures";
  case ClosureWouldGrow:
    return "not lifted: the closure" + onLine(refusal.closure, sources) + " calls it, and would grow";
  }
  llvm_unreachable("every reason has words");
}

std::string wordsFor(const Cached& cached, const ir::Sources& sources) {
  using enum Cached::Place;
  switch (cached.place) {
  case PerProgram: return "cached: it captures nothing, so it is made once per program";
  case PerStaticMethod: return "cached: a static method group is made once";
  case InTarget: return "cached in a field of its target: it is in a loop or a lambda, and what it captures is outside";
  case InReceiver: return "cached: it captures only the receiver, so it is kept in a hidden field there";
  case BeforeLoop: return "cached: what it captures does not change in the loop" + onLine(cached.loop, sources);
  }
  llvm_unreachable("every place has words");
}

std::string wordsFor(const NotCached& refusal) {
  using enum NotCached::Reason;
  switch (refusal.reason) {
  case Captures: return "not cached: captures " + listNames(refusal.captures);
  case CapturesChangeEachTurn:
    return "not cached: captures " + listNames(refusal.captures) + ", new on each turn of the loop";
  case HasIdentity: return "not cached: its fields are set later, or it is compared or cached already";
  case TurnedOff: return "not cached: an option of the pass forbids it";
  case TargetsReceiver: return "not cached: its target is the receiver";
  case HasNoSlot: return "not cached: the C# compiler keeps no slot for it in this position";
  case NoScopeBetween: return "not cached: no scope between it and the variables that it captures declares anything";
  case GroupHasReceiver: return "not cached: a method group with a receiver never is";
  case GroupIsAlwaysNew: return "not cached: `new`, or a static constructor, always makes a delegate";
  case GroupBeforeCSharp11: return "not cached: up to C# 10, no method group is";
  }
  llvm_unreachable("every reason has words");
}

std::string wordsFor(const Unboxed&) { return "unboxed: it is passed by value, as a case of a variant"; }

std::string wordsFor(const Boxed& boxed) {
  using enum Boxed::Reason;
  switch (boxed.reason) {
  case InTreeOfClosures: return "boxed: a code pointer suits a tree of closures";
  case ComparedByReference: return "boxed: the program compares it by reference";
  case AssignedLater: return "boxed: it is assigned to after it is made";
  case ContainsItself: return "boxed: this set contains itself";
  case InOtherUnit: return "boxed: this set is shared with another unit";
  case CarriedThroughRecursion: return "boxed: each level of a recursion would save all its captures";
  case StoredInData: return "boxed: the data that holds it would grow by more than a pointer costs";
  case TooLarge: return "boxed: this set is too large to pass by value";
  }
  llvm_unreachable("every reason has words");
}

std::string wordsFor(const Specialized& copied) {
  return "`" + copied.function + "` is copied for " + std::to_string(copied.copies) + " combinations of " +
         (copied.takesFunctions ? "functions" : "classes");
}

std::string wordsFor(const NotSpecialized& shared) {
  return "`" + shared.function + "` is shared: the budget for copies is spent";
}

std::string wordsFor(const Devirtualized& call) {
  const std::string subject = "`" + call.selector + "` is called directly";
  if (call.methods > 1) return subject + ", after a test that tells " + listNames(call.classes) + " apart";
  return subject + ": only " + listNames(call.classes) + " can reach this call";
}

std::string wordsFor(const Guarded& call) {
  return "`" + call.selector + "` is called directly for " + listNames(call.classes) + ", where it is trivial";
}

std::string wordsFor(const LeftVirtual& call) {
  using enum LeftVirtual::Reason;
  const std::string subject = "`" + call.selector + "` stays a virtual call: ";
  switch (call.reason) {
  case InTreeOfObjects: return subject + "a table suits a tree of objects";
  case InOtherUnit: return subject + "another unit may supply the object";
  case TooManyMethods: return subject + std::to_string(call.methods) + " methods are too many to test for";
  }
  llvm_unreachable("every reason has words");
}

std::string spell(const SpecializedShapes::Shape& shape, const ir::Sources& sources) {
  std::string text = !shape.className.empty() ? shape.className : shape.where ? sources.describeLine(shape.where) : "_";
  if (shape.children.empty()) return text;
  const auto spellChild = [&](const SpecializedShapes::Shape& child) { return spell(child, sources); };
  return text + "(" + llvm::join(llvm::map_range(shape.children, spellChild), ", ") + ")";
}

std::string wordsFor(const SpecializedShapes& shapes, const ir::Sources& sources) {
  Names spelt;
  for (const SpecializedShapes::Shape& shape : shapes.hottest) spelt.push_back(spell(shape, sources));
  const std::string count = shapes.count == 1 ? "1 shape" : std::to_string(shapes.count) + " shapes";
  return "specialised for " + count + (spelt.size() < shapes.count ? ", the hottest being " : ": ") + listNames(spelt);
}

std::string wordsFor(const GuardedAsSeen& call) {
  const auto spellTarget = [](const GuardedAsSeen::Target& target) {
    return "`" + target.name + "` (" + std::to_string(target.percent) + "% of the calls seen)";
  };
  return "tests for " + llvm::join(llvm::map_range(call.targets, spellTarget), ", then ");
}

std::string wordsFor(const MadeStateMachine&) { return {}; }

std::string wordsFor(const MovedToCell& cell) {
  return listNames({cell.variable}) + " lives in a cell: it is both captured and assigned";
}

std::string wordsFor(const MergedScopes& merged) {
  return "also holds " + listNames(merged.variables) + " of an inner scope: the same functions reach both";
}

std::string wordsFor(const EnvironmentInFrame& environment) {
  return "only local functions that are never made into values capture " + listNames(environment.variables) +
         ", so the stack will do";
}

std::string wordsFor(const EnvironmentForLocalFunction& cause, const ir::Sources& sources) {
  const std::string start = "on the heap, since " + listNames({cause.function});
  if (!cause.conversion) return start + " suspends";
  return start + " is converted to a delegate" + onLine(cause.conversion, sources) +
         ": it is made on every entry, whether or not that conversion is reached";
}

std::string wordsFor(const PlacedOnStack& placed) {
  return nameOf(placed.kind) + std::string(" on the stack: it cannot outlive its frame");
}

std::string wordsFor(const KeptOnHeap& kept, const ir::Sources& sources) {
  return nameOf(kept.kind) + (" on the heap: " + describe(kept.escape, sources));
}

const char* wordsFor(Escape::Route route) {
  using enum Escape::Route;
  switch (route) {
  case Return: return "escapes through the return";
  case Store: return "escapes through the store";
  case Call: return "escapes through the call";
  case HeapObject: return "escapes into the heap object made";
  case Variable: return "outlives its scope through the variable";
  case Lambda: return "is captured by the lambda";
  case TailCycle: return "is passed round a cycle of tail calls by the call";
  case Opaque: return "escapes through `opaque`";
  case Throw: return "is thrown";
  case Suspension: return "is held by a function that suspends";
  case OtherUnit: return "may escape in another unit, through the call";
  case WeakReference: return "is watched by the weak reference";
  }
  llvm_unreachable("every route has words");
}

/// For the verdicts that mention no line.
template <class Verdict> std::string wordsFor(const Verdict& verdict, const ir::Sources&) { return wordsFor(verdict); }

} // namespace

std::vector<Remark> remarksOf(const Journal& journal, const ir::Sources& sources) {
  const auto words = [&](const auto& verdict) { return wordsFor(verdict, sources); };
  std::vector<Remark> remarks;
  for (const Decision& decision : journal.decisions)
    if (std::string text = std::visit(words, decision.verdict); !text.empty())
      remarks.push_back({decision.pass, decision.subject, std::move(text)});
  return remarks;
}

std::string describe(const Escape& escape, const ir::Sources& sources) {
  return wordsFor(escape.route) + onLine(escape.where, sources);
}

std::string listNames(const Names& names) {
  constexpr size_t mostShown = 6;
  const size_t shown = std::min(names.size(), mostShown);
  std::string text;
  for (size_t index = 0; index < shown; ++index) {
    if (index > 0) text += index + 1 == names.size() ? " and " : ", ";
    text += names[index].empty() ? "a temporary" : "`" + names[index] + "`";
  }
  return shown < names.size() ? text + " and " + std::to_string(names.size() - shown) + " more" : text;
}

} // namespace funarg::strategies
