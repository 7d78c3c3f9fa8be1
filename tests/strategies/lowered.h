// A program after some passes, and the questions that tests ask about it.
#pragma once

#include "ir/traverse.h"
#include "strategies/pass.h"
#include "tests/support/support.h"

#include <gmock/gmock.h>

namespace funarg::test {

class Lowered {
public:
  /// Runs `passes` on `source`. Fails the test unless the result prints what the source does.
  Lowered(llvm::StringRef source, llvm::StringRef passes, std::string fileName = "test.lam");

  /// The record types of one kind, each as its fields' names: "(parent, x)".
  std::vector<std::string> records(ir::ObjectKind kind) const;
  std::vector<std::string> closures() const { return records(ir::ObjectKind::Closure); }
  std::vector<std::string> environments() const { return records(ir::ObjectKind::Environment); }
  std::vector<std::string> cells() const { return records(ir::ObjectKind::Cell); }

  const ir::Function& function(llvm::StringRef name) const;
  /// The names of a function's parameters: "(closure, x)".
  std::string parameters(llvm::StringRef name) const;

  /// The closures, environments and cells that a run took from the heap.
  uint64_t objects() const { return run.profile.closureAllocations().objects; }
  uint64_t objects(ir::ObjectKind kind) const { return run.profile.allocations(kind).objects; }

  uint64_t allObjects() const { return run.profile.allAllocations().objects; }
  uint64_t indirectCalls() const { return run.profile.indirectCallCount(); }
  /// How many statements of one kind are left.
  template <class Node> size_t count() const {
    size_t found = 0;
    for (const ir::Function& each : module.functions)
      ir::walk(each.body, [&](const ir::Stmt& stmt) { found += stmt.as<Node>() != nullptr; });
    return found;
  }

  ir::Module module;
  std::vector<std::string> remarks; ///< Each as "line: text".
  Observation run;
};

/// Fails the test unless `source` prints `output` after each strategy and some other lists of passes, and again when
/// the result is dumped and read back.
void expectEverywhere(llvm::StringRef source, llvm::StringRef output);

/// Matches a `Lowered` that has a remark with `text` in it.
inline auto hasRemark(const std::string& text) {
  return testing::Field(&Lowered::remarks, testing::Contains(testing::HasSubstr(text)));
}

std::ostream& operator<<(std::ostream& out, const Lowered& lowered);

} // namespace funarg::test
