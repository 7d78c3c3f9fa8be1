// What passes decide, as data. `explain` and the reports read these, and strategies/wording.h puts them into words.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// The names of some variables, for showing. An empty one is a temporary's.
using Names = std::vector<std::string>;

Names namesOf(const ir::Module& module, const std::vector<ir::VarId>& variables);

// ---- About a function ----

enum class Storage : uint8_t {
  Copied,
  Cell,
  Environment,
  Link,     ///< In the closure of the function that made it.
  Argument, ///< Passed at each call.
  None,     ///< It is a function that is called directly.
};

/// How it gets at one variable that it captures.
struct StoredCapture {
  ir::OriginId variable;
  Storage storage = Storage::None;
  ir::Origin environment; ///< The scope that makes it, for `Storage::Environment`.
};

/// Its closure reaches these captures through that of the function that made it.
struct LinkedToMaker {
  Names captures;
};

/// What stands for its closure, by the rules of `chez`.
struct Represented {
  enum class Form : uint8_t { Nothing, Static, Variable, RecordWithoutCode, SharedClosure, SharedEnvironment };
  Form form;
  std::string other; ///< The variable, or the function whose closure it shares.
};

struct Lifted {
  Names arguments;
};

struct NotLifted {
  enum class Reason : uint8_t {
    UsedAsValue,
    NeighboursAreCompared,
    TooManyArguments,
    ClosureWouldGrow,
    CarriedThroughRecursion
  };
  Reason reason;
  size_t argumentLimit = 0;
  ir::Origin closure; ///< The one that would grow.
};

struct Cached {
  enum class Place : uint8_t { PerProgram, PerStaticMethod, InTarget, InReceiver, BeforeLoop };
  Place place;
  ir::Origin loop;
};

struct NotCached {
  enum class Reason : uint8_t {
    Captures,
    CapturesChangeEachTurn,
    HasIdentity,
    TurnedOff,
    // The rest are the C# compiler's.
    TargetsReceiver,
    HasNoSlot,
    NoScopeBetween,
    GroupHasReceiver,
    GroupIsAlwaysNew,
    GroupBeforeCSharp11,
  };
  Reason reason;
  Names captures;
};

struct Unboxed {};

struct Boxed {
  enum class Reason : uint8_t {
    InTreeOfClosures,
    ComparedByReference,
    AssignedLater,
    ContainsItself,
    TooLarge,
    InOtherUnit,
    CarriedThroughRecursion,
    StoredInData,
  };
  Reason reason;
};

struct Specialized {
  std::string function;
  size_t copies;
  bool takesFunctions = true; ///< If not, the copies differ in the classes of objects.
};

/// Its uses share one copy, since the budget for copies is spent.
struct NotSpecialized {
  std::string function;
};

/// It suspends, and its holder has a field for each of these variables meanwhile.
struct MadeStateMachine {
  struct Held {
    std::string name; ///< Empty for a temporary.
    ir::Origin where;
    bool isNeeded; ///< If not, it is held only because it is still in scope.
    uint32_t field;
  };
  struct Suspension {
    ir::Origin where;
    bool isStart;
    std::vector<Held> held = {};
  };
  std::string function;
  std::vector<Suspension> suspensions = {};
};

// ---- About a virtual call ----

/// It is a direct call of one of these methods, picked by tests of the receiver's class.
struct Devirtualized {
  std::string selector;
  Names classes; ///< Those that can reach it.
  size_t methods;
};

/// It calls directly the methods of these classes, and goes through the table for the rest.
struct Guarded {
  std::string selector;
  Names classes;
};

struct LeftVirtual {
  enum class Reason : uint8_t { InTreeOfObjects, TooManyMethods, InOtherUnit };
  std::string selector;
  Reason reason;
  size_t methods;
};

// ---- From a rehearsal ----

/// What is made here gets code of its own if it has one of some shapes.
struct SpecializedShapes {
  /// A closure or an object, and those that it holds and calls. Only the levels near the top are given.
  struct Shape {
    std::string className; ///< Empty for a closure.
    ir::Origin where;      ///< Of a closure's lambda. With neither, it may be anything.
    std::vector<Shape> children = {};
  };
  size_t count;
  std::vector<Shape> hottest;
};

/// The call tests for these targets in turn, and calls them directly.
struct GuardedAsSeen {
  struct Target {
    std::string name;
    uint32_t percent; ///< Of the calls in the rehearsal.
  };
  std::vector<Target> targets;
};

// ---- About a variable or a scope ----

struct MovedToCell {
  std::string variable;
};

/// The scope's environment takes these variables of an inner scope.
struct MergedScopes {
  Names variables;
};

/// No delegate reaches these variables, so their environment needs no heap.
struct EnvironmentInFrame {
  Names variables;
};

/// No lambda needs the scope's environment. It is on the heap only for the sake of this local function.
struct EnvironmentForLocalFunction {
  std::string function;
  ir::Origin conversion; ///< Where it becomes a delegate. None if it suspends instead.
};

// ---- About an object ----

/// The statement that makes an object outlive its block.
struct Escape {
  enum class Route : uint8_t {
    Return,
    Store,
    Call,
    HeapObject,
    Variable,
    Lambda,
    TailCycle,
    Opaque,
    Throw,
    WeakReference,
    Suspension,
    OtherUnit
  };
  Route route = Route::Store;
  ir::Origin where;
};

struct PlacedOnStack {
  ir::ObjectKind kind;
};

struct KeptOnHeap {
  ir::ObjectKind kind;
  Escape escape;
};

/// Anything else, in a plugin's own words.
struct Note {
  std::string text;
};

using Verdict = std::variant<StoredCapture, LinkedToMaker, Lifted, NotLifted, Cached, NotCached, Unboxed, Boxed,
                             Specialized, NotSpecialized, MadeStateMachine, Devirtualized, Guarded, LeftVirtual,
                             MovedToCell, MergedScopes, EnvironmentInFrame, EnvironmentForLocalFunction, PlacedOnStack,
                             KeptOnHeap, Note, Represented, SpecializedShapes, GuardedAsSeen>;

struct Decision {
  std::string pass;
  ir::Origin subject;
  Verdict verdict;
};

/// Collects the decisions of one pipeline.
struct Journal {
  std::string currentPass;
  std::vector<Decision> decisions;

  void record(ir::Origin subject, Verdict verdict) { decisions.push_back({currentPass, subject, std::move(verdict)}); }
  void remark(ir::Origin subject, std::string text) { record(subject, Note{std::move(text)}); }
};

} // namespace funarg::strategies
