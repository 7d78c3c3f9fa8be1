// The changes to C# that `explain` advises, as edits of its text.
#pragma once

#include "frontend/csharp/syntax/settings.h"
#include "frontend/outline.h"
#include "ir/source_edits.h"

namespace funarg::frontend {

namespace csharp {
class ProgramTokens;
}

/// It sees to the text alone. The caller must know that a change keeps the program's meaning, and should compile the
/// result of any but `makeStatic`. Each gives no edits for code that is written in a way that it does not handle.
/// Functions and variables are given by their positions in the IR.
class Refactorer {
public:
  /// A lambda, with what it captures.
  struct Closure {
    ir::SourceLoc where;
    std::vector<ir::Variable> captures;
  };

  Refactorer(const ir::Sources& sources, const csharp::Settings& settings, const Spellings& spellings);
  ~Refactorer();

  ///     x => x + 1                  static x => x + 1
  ir::Edits makeStatic(ir::SourceLoc function);
  ///     Count(xs, x => x > n)       CountWithState(xs, static (x, n) => x > n, n), and a copy of Count for that
  ir::Edits passAsState(const Closure& lambda, ir::SourceLoc callee, ir::SourceLoc parameter);
  ///     xs.Find(x => x == k)        xs.Find(MakeLambda(k)), with a function that gives the lambda
  ir::Edits moveToOwnFunctions(const std::vector<Closure>& lambdas);
  ///     xs.ForEach(Add)             xs.ForEach(_add ??= Add), and that field
  ir::Edits keepInField(ir::SourceLoc methodGroup);

  /// Whether the lambda is written straight after `-=`.
  bool isSubtracted(ir::SourceLoc lambda);

private:
  const ir::Sources& sources_;
  const Spellings& spellings_;
  std::unique_ptr<csharp::ProgramTokens> tokens_;
};

} // namespace funarg::frontend
