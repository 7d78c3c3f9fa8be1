// What the interpreter and the JIT both take and report, so that their runs can be compared.
#pragma once

#include "ir/module.h"

#include <array>
#include <stop_token>

namespace llvm {
class raw_ostream;
}

namespace funarg::ir {

struct Invocation {
  std::vector<std::string> args;
  llvm::raw_ostream* output = nullptr; ///< Null discards what the program prints.
  uint64_t maxHeapBytes = uint64_t{4} << 30;
  uint64_t maxStackBytes = uint64_t{1} << 30;
  std::stop_token stop; ///< Ends the run as a time-out does, with all that it has printed delivered.
};

struct Failure {
  enum class Cause : uint8_t { Program, StackOverflow, OutOfMemory, Timeout };
  Cause cause = Cause::Program;
  Origin where;
  std::string message;
};

struct Outcome {
  int exitStatus = 0; ///< What the entry function gave.
  std::optional<Failure> failure;
};

struct AllocationCount {
  uint64_t objects = 0;
  uint64_t bytes = 0;

  AllocationCount& operator+=(AllocationCount more) {
    objects += more.objects;
    bytes += more.bytes;
    return *this;
  }
  friend bool operator==(AllocationCount, AllocationCount) = default;
};

struct Site {
  Origin where;
  ObjectKind kind;

  friend auto operator<=>(Site, Site) = default;
};

/// What a counted module does to objects on the heap. Null, static and stack objects are passed over.
struct ReferenceCounts {
  uint64_t retains = 0;
  uint64_t releases = 0; ///< With those that an object makes as it is freed.
  uint64_t frees = 0;
  uint64_t leakedBytes = 0; ///< At the end: not freed, and reached from no global.

  friend bool operator==(ReferenceCounts, ReferenceCounts) = default;
};

/// Exact counts of one run. They belong to the IR, so the interpreter and the JIT give equal profiles.
struct Profile {
  std::map<Site, AllocationCount> sites;    ///< The sites that took something from the heap.
  std::map<Origin, uint64_t> indirectCalls; ///< The `Apply` and `Invoke` statements that ran.
  ReferenceCounts references;

  /// The same counts, added up wherever origins have one position.
  Profile byPosition() const;

  AllocationCount allocations(ObjectKind kind) const;
  /// Closures, environments and cells together.
  AllocationCount closureAllocations() const;
  AllocationCount allAllocations() const;
  uint64_t indirectCallCount() const;
  friend bool operator==(const Profile&, const Profile&) = default;
};

inline constexpr std::array objectKinds{ObjectKind::Closure, ObjectKind::Environment, ObjectKind::Cell,
                                        ObjectKind::Data};
/// "closure", "environment", "cell" or "data".
const char* nameOf(ObjectKind kind);

} // namespace funarg::ir
