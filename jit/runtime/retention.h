// Finds the data that only closures keep alive, and the references that lead to it.
#pragma once

#include "jit/jit.h"
#include "jit/runtime/roots.h"

namespace funarg::jit::runtime {

class Retention {
public:
  /// Looks through the heap of an instrumented program, just after a full collection.
  void survey(const Roots& roots);
  /// The largest findings of all surveys, largest first.
  std::vector<RetainedPath> largest() const;

private:
  class Survey;
  /// The sites of a path's last closure and of the holder, the holder's field, and the data's site.
  /// Paths that end alike are one finding, since a leak is often many small objects.
  using Ending = std::tuple<uint32_t, uint32_t, std::optional<uint32_t>, uint32_t>;
  std::map<Ending, RetainedPath> paths_;
};

} // namespace funarg::jit::runtime
