// Has each site choose among its shapes, by the kinds of the children that it is given.
#pragma once

#include "strategies/adaptive/shape_copies.h"

namespace funarg::strategies {

/// The shapes of each site that has any, hottest first.
using ShapesBySite = std::map<ir::VarId, std::vector<ShapeId>>;
ShapesBySite groupBySite(const ShapePlan& plan);

void chooseShapesWhereMade(ir::Module& module, const ShapePlan& plan, const ShapesBySite& sites,
                           const ShapeCopies& copies);

} // namespace funarg::strategies
