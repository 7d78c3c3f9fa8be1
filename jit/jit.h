// Compiles converted IR to native code and runs it.
#pragma once

#include "ir/execution.h"

#include <llvm/Support/Error.h>

#include <chrono>
#include <memory>
#include <set>

namespace funarg::jit {

/// Confines the counting of allocations to the time that some functions are under way.
struct Focus {
  /// A function that suspends goes on in another, at a time when its caller may be gone.
  struct Machine {
    std::set<ir::FuncId> starters, resumers;
    bool isResumedByItsUser = false; ///< As an iterator is, so that whoever resumes it counts as calling it.
  };
  std::set<ir::FuncId> counted;
  std::set<ir::FuncId> uncounted; ///< Counting pauses while one of these is under way.
  std::set<ir::VarId> ignoredObjects;
  /// What is resumed is counted if a machine of its kind has ever been started while counting.
  std::vector<Machine> machines;
};

struct CompileOptions {
  unsigned optLevel = 2;
  ir::Layout layout = ir::Layout::Compact;
  /// Counts allocations and indirect calls, and keeps every store that holds an object alive. Never timed.
  bool instrumented = false;
  /// Keeps track of the user's innermost call, to report library code there. Instrumented code always does.
  bool tracksUsersCall = false;
  bool verifySafepoints = false;
  /// Makes the code's functions known to `perf` and `gdb`.
  bool announceSymbols = false;
  std::optional<Focus> focus; ///< For instrumented code.
};

enum class GcStress : uint8_t {
  Off,
  EveryAllocation,
  Frequent, ///< Every hundred bytes or two, so that the inline allocation path runs too.
};

struct RunOptions {
  ir::Invocation invocation;
  uint64_t printedBytes = 0; ///< So much of the output is dropped, since an earlier run has printed it.
  uint64_t nurseryBytes = 0; ///< 0 sizes it to the processor's cache, and lets it grow while much survives.
  /// Whether a deep stack enlarges the nursery, which keeps deep recursion linear.
  bool nurseryFollowsStack = true;
  /// Counts as used at the start, which moves the points in the program at which all collections come.
  uint64_t nurseryHeadStart = 0;
  GcStress stress = GcStress::Off;
  std::optional<std::chrono::nanoseconds> timeout;
  /// Which copy of the code runs. Copies differ only in their addresses and alignment, and are linked on first use.
  unsigned copy = 0;
  /// In an instrumented run, also finds `RunResult::retained`, or for a counted module its `cycles`.
  bool findRetained = false;
};

/// A reference in a field of a closure that is no object, but lies within a global or another object.
struct UnboxedCapture {
  ir::TypeId closure;
  uint32_t field = 0;
  ir::TypeId reference;

  friend auto operator<=>(const UnboxedCapture&, const UnboxedCapture&) = default;
};

/// One link in a chain of references.
struct HeapStep {
  ir::TypeId type; ///< Of the object.
  ir::Site site;   ///< Where the object was made.
  /// The field or payload index that leads to the next step. None for an array's element, and on the last step.
  std::optional<uint32_t> field;
  /// What the reference to this object may be. There are several where the cases of a variant share a slot.
  std::vector<UnboxedCapture> heldAs;
};

/// Data or a chain of closures that a closure keeps alive, at the full collection where it was largest.
struct RetainedPath {
  ir::GlobalId global;         ///< The root, or none for a variable on the stack...
  ir::FuncId frame;            ///< ...of this function.
  std::vector<HeapStep> steps; ///< From the root, through some captured or saved variable, to the data.
  uint64_t count = 0;          ///< How many objects were held in this way. The steps lead to the first.
  uint64_t bytes = 0;          ///< Those objects, and all that was first reached through them.
};

/// Objects that hold each other, and so were never freed. Cycles through the same sites and fields are one finding.
struct LeakedCycle {
  std::vector<HeapStep> steps; ///< Of the first such cycle, or of its start if it is long.
  uint64_t length = 0;         ///< The objects on that cycle.
  uint64_t count = 0;
  uint64_t bytes = 0; ///< Of the objects on all of them.
};

struct RunResult {
  ir::Outcome outcome;
  /// The program's native code and its collections, without the time that its output took to leave the process.
  std::chrono::nanoseconds time{};
  std::chrono::nanoseconds gcTime{};
  uint64_t allocatedBytes = 0;
  uint64_t promotedBytes = 0;
  uint64_t nurseryBytes = 0; ///< Its size at the start, or the most of it that was used if it grew.
  uint64_t minorCollections = 0;
  uint64_t majorCollections = 0;
  uint64_t pageFaults = 0; ///< First touches of memory during the run. A fair timing has next to none.

  // From instrumented code only.
  ir::Profile profile;
  uint64_t focusEntries = 0;          ///< How often one of `Focus::counted` was entered.
  uint64_t peakLiveBytes = 0;         ///< runtime/peak_meter.h says how far below the true peak this can be.
  std::vector<RetainedPath> retained; ///< Largest first.
  std::vector<LeakedCycle> cycles;    ///< Largest first.
};

class Program {
public:
  /// Takes a verified module that has an entry function and no lambdas.
  static llvm::Expected<Program> compile(const ir::Module& module, const CompileOptions& options);
  Program(Program&&) noexcept;
  Program& operator=(Program&&) noexcept;
  ~Program();

  /// Runs from a fresh heap and fresh globals. Memory that earlier runs touched stays mapped for later ones.
  /// Code that is fit for timing cannot tell which line a failure in the library belongs to. So to find that out, such
  /// a run is repeated silently by code that can.
  RunResult run(const RunOptions& options);
  uint64_t codeBytes() const;

private:
  struct Impl;
  explicit Program(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

enum class Listing : uint8_t { Llvm, OptimizedLlvm, Assembly };

llvm::Expected<std::string> list(const ir::Module& module, const CompileOptions& options, Listing listing);
/// The default limits, lowered to what the machine, the control group and `ulimit` allow.
ir::Invocation affordableInvocation();
uint64_t affordableStackBytes();
/// How large a stack the thread that compiles can be given.
unsigned affordableCompilerStack();

std::string hostCpuName();
std::string llvmVersion();

} // namespace funarg::jit
