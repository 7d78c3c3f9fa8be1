// The IR types of an outline, which need only have the names and the sizes of the C# types.
#pragma once

#include "frontend/csharp/model/program.h"
#include "frontend/outline.h"

namespace funarg::frontend::csharp {

class Shapes {
public:
  Shapes(Program& program, Outline& outline, ir::TypeTable& types)
      : program_(program), unsized_(outline.unsized), types_(types) {}

  ir::TypeId shapeOf(const Type* type);
  ir::TypeId functionShape() { return types_.function({}, ir::unitType); }

private:
  ir::TypeId valueShapeOf(const Type* type);
  ir::TypeId wordNamed(const Type* type, bool isSized);

  Program& program_;
  std::set<ir::TypeId>& unsized_;
  ir::TypeTable& types_;
  std::map<const Type*, ir::TypeId> shapes_;
  std::set<const TypeSymbol*> underWay_;
};

} // namespace funarg::frontend::csharp
