// What `explain` has to say about one run of a program, as plain data.
#pragma once

#include "ir/source_edits.h"
#include "strategies/wording.h"
#include "tools/lab/program.h"

#include <set>

namespace funarg::lab {

using strategies::Storage;

struct Capture {
  std::string name;
  Storage storage = Storage::None;
  ir::Origin environment; ///< Where that is made, for `Storage::Environment`.
};

/// Where an object is, once all the passes have run.
enum class Residence : uint8_t { Heap, Stack, Static, Unboxed };

inline constexpr uint32_t openSize = UINT32_MAX;

struct EnvironmentField {
  std::string name;
  std::string type;
  uint32_t bytes = 0;    ///< `openSize` if its type is unknown.
  ir::SourceLoc linksTo; ///< For the link to a parent, where the parent is made.
};

enum class AdviceKind : uint8_t {
  CouldBeStatic,
  PassAsState,
  EnvironmentOnColdPath,
  KeepInField,
  // The rest warn of a likely mistake. To mend it is to change what the program does.
  SharedLoopVariable,
  RemovesNothing,
};

/// Whole lines, as they are and as they would be.
struct Change {
  uint32_t firstLine = 0;
  std::vector<std::string> before, after;
};

struct Advice {
  AdviceKind kind;
  std::string text;
  ir::Edits edits; ///< For C#, and not for a warning.
  bool needsTrial = false;
  std::optional<uint64_t> savedBytes; ///< In a run with the edits made.
  std::vector<Change> changes;

  bool isWarning() const { return kind >= AdviceKind::SharedLoopVariable; }
};

enum class ItemKind : uint8_t { Lambda, LocalFunction, MethodGroup, Closure, Environment, Cell, Data, StateMachine };

using Suspension = strategies::MadeStateMachine::Suspension;

/// A function in the source, or another thing that allocates. `Closure` is any other function value, such as a local
/// function's where it is used.
struct Item {
  ItemKind kind;
  ir::Origin where;
  std::string title; ///< In the source language's words: "lambda", "display class of Run".
  /// Empty if no object is made. The copies of a generic or inlined function may differ.
  std::set<Residence> residences;
  ir::AllocationCount cost;
  std::vector<Capture> captures;
  /// For an environment or a state machine, one list for each instantiation that differs, with the object's size.
  std::vector<std::pair<std::vector<EnvironmentField>, uint32_t>> layouts;
  std::vector<Suspension> suspensions; ///< Of a state machine.
  std::vector<strategies::Remark> remarks;
  std::vector<Advice> advice;
  std::vector<std::string> caveats; ///< What the files at hand leave open.
  bool isCached = false;
  bool isReached = true; ///< False if the program runs, but nothing that it runs leads here.
};

struct ExplainedLine {
  uint32_t number = 0; ///< In the whole program. 0 stands for code with no position, such as the C# library's.
  std::string text;
  ir::AllocationCount closureCost; ///< Closures, environments and cells together.
  ir::AllocationCount dataCost;
  uint64_t indirectCalls = 0;
  std::vector<Item> items;
  std::vector<strategies::Remark> remarks; ///< Those that are about no item.
};

/// Data that a closure or a state machine keeps alive.
struct HiddenReference {
  ir::SourceLoc where;           ///< That of the variable that holds the data.
  std::vector<std::string> path; ///< From a root to the variable that holds the data.
  uint64_t count = 0;            ///< How many such variables were alive at once.
  uint64_t bytes = 0;            ///< What they held together.
  /// A variable on the path that the function before it never uses, and that function. Empty if there is none.
  std::string unusedVariable;
  std::string unusedBy;
  ir::SourceLoc unusedFrom; ///< If that function suspends: a wait after which it has no more use for the variable.
};

/// Objects that hold each other, and that reference counting therefore never frees.
struct Cycle {
  std::vector<std::string> path; ///< Back to where it starts.
  uint64_t count = 0;            ///< How many such cycles were left.
  uint64_t bytes = 0;            ///< Of the objects on them.
};

/// Why there are no counts for some C#, and what of it was not understood.
struct NotRun {
  std::string reason;
  std::vector<frontend::Problem> problems;
  std::vector<ir::SourceLoc> unread;
};

struct Explanation {
  ir::Sources sources;
  Language language;
  std::string strategy;
  ir::Layout layout;
  ir::Outcome outcome;
  ir::AllocationCount closureCost;
  ir::AllocationCount dataCost;
  std::vector<ExplainedLine> lines;              ///< Costliest first.
  std::vector<HiddenReference> hiddenReferences; ///< Largest first.
  strategies::Setting setting;
  std::optional<ir::ReferenceCounts> references; ///< Of a counted run that reached its end.
  std::vector<Cycle> cycles;                     ///< Largest first.

  std::optional<NotRun> notRun;

  /// A run that was cut off by the clock has counts that no other run would repeat, so none are given.
  bool hasCounts() const {
    return !notRun && (!outcome.failure || outcome.failure->cause != ir::Failure::Cause::Timeout);
  }
};

/// Runs the program once, instrumented and with its output discarded. Of C# that cannot run, for want of an entry
/// point, a library or a feature, it says what follows from the source alone, provided that `pipeline` is just a
/// conversion. Advice on C# that should save bytes is given only once a run of the changed program has shown that.
llvm::Expected<Explanation> explainProgram(const Input& input, const strategies::Pipeline& pipeline,
                                           const Options& options);
/// The same, with no advice and for a program that runs.
llvm::Expected<Explanation> describeRun(const Program& program, const strategies::Pipeline& pipeline,
                                        const Options& options);

void writeText(llvm::raw_ostream& out, const Explanation& explanation);
void writeJson(llvm::raw_ostream& out, const Explanation& explanation);
/// SARIF 2.1.0, with a result for each closure, environment and hidden reference that costs something.
void writeSarif(llvm::raw_ostream& out, const Explanation& explanation);

} // namespace funarg::lab
