#include "frontend/csharp/outline/shapes.h"

namespace funarg::frontend::csharp {

ir::TypeId Shapes::shapeOf(const Type* type) {
  if (!type) type = program_.unknownType();
  if (type->is(TypeKind::Enum)) type = program_.underlyingType(type);
  if (type->isNumeric() || type->is(TypeKind::Bool)) return primitiveOf(type);
  if (type->is(TypeKind::Delegate)) return functionShape();
  if (const auto found = shapes_.find(type); found != shapes_.end()) return found->second;
  const ir::TypeId shape = type->isValue() && !type->parameter
                               ? valueShapeOf(type)
                               : wordNamed(type, type->isReference() && !type->is(TypeKind::Unknown));
  return shapes_[type] = shape;
}

ir::TypeId Shapes::wordNamed(const Type* type, bool isSized) {
  const ir::TypeId shape = types_.add(ir::RecordType{nameOf(type)});
  if (!isSized) unsized_.insert(shape);
  return shape;
}

ir::TypeId Shapes::valueShapeOf(const Type* type) {
  Types parts = type->arguments;
  if (type->is(TypeKind::Nullable)) parts.insert(parts.begin(), program_.boolType);
  if (type->is(TypeKind::Struct)) {
    if (!underWay_.insert(type->symbol).second) return wordNamed(type, /*isSized=*/false);
    parts.clear();
    program_.libraryBinder->bindFields(*type->symbol);
    for (const Field* field : program_.membersOf(type->symbol).fields)
      if (!field->isStatic) parts.push_back(typeOfMember(field->type, type));
  }
  std::vector<ir::TypeId> shapes;
  for (const Type* part : parts) shapes.push_back(shapeOf(part));
  underWay_.erase(type->symbol);
  if (llvm::any_of(shapes, [&](ir::TypeId shape) { return unsized_.contains(shape); }))
    return wordNamed(type, /*isSized=*/false);
  if (type->is(TypeKind::Tuple)) return types_.tuple(std::move(shapes));
  ir::RecordType record{nameOf(type), {}, ir::RecordForm::Value};
  for (const ir::TypeId shape : shapes) record.fields.push_back({"part", shape});
  return types_.add(std::move(record));
}

} // namespace funarg::frontend::csharp
