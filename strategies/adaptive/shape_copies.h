// Gives each chosen shape a kind of its own, whose code calls its children directly.
#pragma once

#include "strategies/adaptive/shape_plan.h"

namespace funarg::strategies {

struct ShapeCopies {
  /// What each shape is at run time. A closure's copy has a record type of its own, in which a child that is a closure
  /// has its record's type. An object's copy has only a class of its own, which every test of the original accepts.
  ir::Table<ShapeId, NodeKind> kinds;
  std::unordered_map<ir::VarId, ir::VarId> originals; ///< Of each `New` in the copied code.
};

ShapeCopies copyForShapes(ir::Module& module, const ShapePlan& plan, size_t budget);

} // namespace funarg::strategies
