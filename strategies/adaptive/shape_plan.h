// Chooses the shapes that get code of their own.
#pragma once

#include "strategies/adaptive/shape_profile.h"

namespace funarg::strategies {

using ShapeId = ir::Id<struct ShapeTag>;

/// A shape as the program will test for it. One with no site has the general code of its kind, and unknown children.
struct Shape {
  NodeKind kind;
  ir::VarId site;
  std::map<uint32_t, ShapeId> children = {}; ///< By field. A field that is not listed may hold anything.
  uint64_t savedCalls = 0;
  std::set<ir::FuncId> entries = {}; ///< The functions that most calls of it went to.
};

/// Each shape comes after its children.
using ShapePlan = ir::Table<ShapeId, Shape>;

struct ShapeLimits {
  uint64_t leastCalls;       ///< That a copy must have made direct in the rehearsal.
  uint64_t callsPerLateNode; ///< The same, for each node that its site makes in the steady state.
  size_t budget;             ///< In statements.
};

ShapePlan planShapes(const ir::Module& module, const ShapeProfile& profile, ShapeLimits limits);

} // namespace funarg::strategies
