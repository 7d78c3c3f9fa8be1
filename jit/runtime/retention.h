// Finds the data that only closures keep alive, and the references that lead to it.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/identities.h"
#include "jit/runtime/roots.h"

namespace funarg::jit::runtime {

class Retention {
public:
  /// Looks through the heap of an instrumented program, just after a full collection.
  void survey(const Roots& roots, const Identities& identities);
  /// The largest findings of all surveys, largest first.
  std::vector<RetainedPath> largest() const;

private:
  class Survey;
  /// Paths that start and end alike are one finding, since a leak is often many small objects.
  struct Route {
    ir::GlobalId global;
    ir::FuncId frame;
    uint64_t closureSite = 0; ///< Of the last closure on the way.
    uint64_t holderSite = 0;
    uint64_t pointer = 0; ///< Which of the holder's, or of the roots.
    uint64_t dataSite = 0;

    friend auto operator<=>(const Route&, const Route&) = default;
  };
  std::map<Route, RetainedPath> paths_;
};

} // namespace funarg::jit::runtime
