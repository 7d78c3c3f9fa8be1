// The interpreter's state. It keeps its own stacks, so the depth of a program's calls does not touch the host's.
//
// machine.cpp runs variables, control and calls, objects.cpp data, and primitives.cpp the built-in operations.
// addresses.cpp, classes.cpp, exceptions.cpp, rehearsal.cpp and suspensions.cpp run what their names say.
// A `Failure` is thrown, and ends the run.
#pragma once

#include "ir/builtins.h"
#include "ir/interpreter/counter.h"
#include "ir/interpreter/frames.h"
#include "ir/interpreter/heap.h"
#include "ir/interpreter/interpreter.h"
#include "ir/interpreter/rehearsal.h"
#include "ir/layout.h"
#include "ir/suspensions.h"

namespace funarg::ir::interpreter {

/// The `bits` of a function value.
struct Callee {
  enum class Form : uint32_t { Null, Lambda, Group, Bound };
  Form form : 2;
  uint32_t procedure : 30;
  int32_t tag = 0;
};

class Machine {
public:
  Machine(const Module& module, Layout layout, const Invocation& invocation);
  /// Where a run stops short of the end.
  struct Stop {
    std::optional<uint32_t> line; ///< Once a statement on it is next.
    uint64_t steps = UINT64_MAX;
  };
  /// Gives none if it has stopped short.
  std::optional<Interpretation> run(Stop stop);
  void setAudience(Audience& audience) { audience_ = &audience; }

  /// What a variable or a global holds.
  struct Binding {
    std::string name;
    TypeId type;
    Value value;
  };
  /// The named variables of a stopped program's innermost frames, and then its globals.
  std::vector<Binding> bindings(size_t frameCount) const;

private:
  /// A block that is running. The statement that owns it is the one before `next` in the scope below.
  struct Scope {
    const Block* block;
    const Stmt* next;
    size_t firstSlot;
  };
  struct Frame {
    uint32_t procedure;
    uint32_t firstScope;
    const Stmt* usersCall;           ///< The innermost call on the way here that the user wrote, or null.
    const Object* resumed = nullptr; ///< The holder that it came from, if any. Only compared.
  };
  /// A `Try` whose body is running.
  struct OpenTry {
    const Stmt* stmt;
    size_t scope;      ///< Of its body.
    size_t slot;       ///< Of its filter's closure.
    bool hasAnyFilter; ///< Whether it or one around it has a filter.
  };
  /// A `Search` that is running a filter.
  struct OpenSearch {
    const Stmt* stmt;
    size_t frameCount; ///< How many lie below the filter's.
    size_t tryCount;   ///< How many were open when it began. They are out of the filter's sight.
    size_t unasked;    ///< How many of those are still to be asked.
  };
  /// The shape of a frame at a `Suspend`, which is the same each time. Slots and scopes count from the frame's first.
  struct SuspendedFrame {
    const Suspend* node;
    uint32_t procedure;
    std::vector<Scope> scopes;
    std::vector<OpenTry> tries;
    std::vector<size_t> ownedSlots;   ///< Of the objects that end with their blocks.
    std::vector<size_t> addressSlots; ///< Of the variables that may point into those.
  };

  /// What has been charged to one statement so far.
  struct Tally {
    std::array<AllocationCount, objectKinds.size()> allocations;
    uint64_t indirectCalls = 0;
  };

  // Each of these pushes the statement's result, or enters a block or a function that will.
  void execute(const Copy& node);
  void execute(const Read& node);
  void execute(const Assign& node);
  void execute(const GetGlobal& node);
  void execute(const SetGlobal& node);
  void execute(const Prim& node);
  void execute(const New& node);
  void execute(const GetField& node);
  void execute(const SetField& node);
  void execute(const Construct& node);
  void execute(const NewArray& node);
  void execute(const ArrayOf& node);
  void execute(const GetElement& node);
  void execute(const SetElement& node);
  void execute(const Lambda& node);
  void execute(const FunctionRef& node);
  void execute(const Bind& node);
  void execute(const IfBound& node);
  void execute(const Call& node);
  void execute(const Apply& node);
  void execute(const If& node);
  void execute(const Match& node);
  void execute(const Nested& node);
  void execute(const Loop& node);
  void execute(const For& node);
  void execute(const VariableAddress& node);
  void execute(const GlobalAddress& node);
  void execute(const FieldAddress& node);
  void execute(const ElementAddress& node);
  void execute(const Load& node);
  void execute(const Store& node);
  void execute(const Cast& node);
  void execute(const IsInstance& node);
  void execute(const Invoke& node);
  void execute(const Try& node);
  void execute(const Search& node);
  void execute(const Suspend& node);
  void execute(const Resume& node);
  void execute(const CopyStart& node);

  // ---- machine.cpp ----
  void step();
  Tally& tally();
  Profile profile() const;
  bool isAt(Stop stop) const;
  [[noreturn]] void fail(std::string message) const;
  TypeId typeOf(const Atom& atom) const;
  Value& slotOf(VarId var);
  Value& mutableValue(VarId var);
  Value alive(Value value) const;
  Value operand(const Atom& atom);
  Callee calleeOf(Value function) const;
  void push(Value value) { stack_.push_back(value); }
  void popTo(size_t slot);
  void enter(const Block& block);
  void leave(const Exit& exit);
  const Stmt& owner() const;
  void unwindTo(LabelId label);
  void finishScope(Value value);
  void repeatScope();
  Object* allocateClosure(uint32_t procedure);
  void capture(uint32_t procedure, Object& closure);
  void call(uint32_t procedure, std::optional<Value> first, std::span<const Atom> args, bool isTail);
  const Stmt* usersCall() const;
  void pushFrame(uint32_t procedure, const Stmt* usersCall);
  void popFrame();
  void finishFrame(Value result);
  void selectFrame();

  // ---- objects.cpp ----
  Object& objectOf(const Atom& atom);
  Object& writable(Object& object) const;
  int64_t indexInto(const Object& sequence, const Atom& index);
  Object* gather(const std::vector<Atom>& atoms, Lifetime lifetime = Lifetime::Collected, int64_t spareElements = 0);
  Object* box(Value value);
  Object* makeObject(const std::vector<Atom>& fields, Placement placement, uint32_t caseIndex);
  Object* makeSequence(int64_t length, Placement placement = Placement::Heap);
  Object* stamp(Object* object) const;
  Object* place(Object* object, Placement placement, uint64_t bytes);
  Value literal(const std::string& utf8, TypeId type);
  Value literal(Constant constant);

  // ---- addresses.cpp ----
  Value baseOf(Value address) const;
  Value load(Value address);
  void store(Value address, Value value);
  void relocate(Value& address, const llvm::DenseMap<Object*, Object*>& moved);

  // ---- classes.cpp ----
  Value cast(Value value, TypeId to) const;

  // ---- exceptions.cpp ----

  Object* closeFilter(const Stmt& attempt);
  void openTry(const Stmt& attempt, size_t scope, size_t slot);
  void continueSearch(bool isAccepted);
  void raise(const Throw& node);

  // ---- rehearsal.cpp ----
  void showObject(Object& object);
  void showCall(FuncId target, Value receiver);

  // ---- suspensions.cpp ----

  /// A holder has these after its fields: the frame that was saved at the start, and the latest other one.
  static constexpr int64_t savedFrameCount = 2;
  Value& savedFrame(Object& holder, int64_t point);
  SuspendedFrame describeFrame(const Suspend& node) const;
  Object* duplicate(Object& object);
  void restoreFrame(const SuspendedFrame& frame, Object& saved);

  // ---- primitives.cpp ----
  Value evaluate(const Prim& node);
  uint64_t surveyHeap();
  Value calculate(const Prim& node);
  bool wrapsFunction(Value function) const;
  bool isSameFunction(Value left, Value right) const;
  Value receiverOf(Value function) const;
  Value countedPartOf(const Atom& atom);
  Value readWeak(int64_t handle) const;
  int32_t hashIdentity(Object* object);
  int32_t hashFunction(Value function);
  Value convert(const Atom& atom);
  Value makeStr(std::string_view bytes);
  std::string spell(const Atom& atom);
  std::u16string_view textOf(const Atom& atom);

  const Module& module_;
  const FramePlan plan_;
  const std::set<TypeId> lastingStarts_;
  Layouts layouts_;
  const uint64_t maxStackBytes_;
  const std::stop_token stop_;
  const Arguments arguments_;
  Output output_;

  std::vector<Value> stack_;
  std::vector<Scope> scopes_;
  std::vector<Frame> frames_;
  std::vector<OpenTry> tries_;
  std::vector<OpenSearch> searches_;
  std::vector<size_t> stackObjectSlots_; ///< Of the variables that made an object that ends with their block.
  std::vector<Value> outgoing_;          ///< A call's arguments, while a tail call's frame is popped.
  std::vector<Value> globals_;
  Counter counter_;
  Heap heap_;

  const Stmt* stmt_ = nullptr; ///< The one that began last.
  uint32_t procedure_ = 0;     ///< Of the top frame.
  size_t base_ = 0;            ///< The top frame's first slot.

  std::vector<Value> strLiterals_, textLiterals_; ///< Made on first use, like `staticObjects_`.
  std::array<Value, 2> boolNames_;
  std::unordered_map<VarId, Object*> staticObjects_;
  std::map<std::pair<TypeId, int64_t>, SuspendedFrame> suspendedFrames_; ///< By the holder's type and the point.
  std::vector<Tally>
      tallies_; ///< By the statement's variable. The last is for library code that no user's call led to.
  std::vector<bool> isEntered_; ///< By procedure.
  uint64_t allocatedBytes_ = 0;
  int64_t lastId_ = 0;
  uint32_t hashedObjects_ = 0;

  Audience* audience_ = nullptr; ///< Only a rehearsal has one.
  uint64_t steps_ = 0;
  uint64_t surveyedBytes_ = 0; ///< The sum of all answers to `PrimOp::LiveBytes`.
};

} // namespace funarg::ir::interpreter
