// Gives each expression, statement, scope and declaration of the typed tree one origin, which all its instantiations
// share.
#pragma once

#include "frontend/csharp/model/method_names.h"

namespace funarg::frontend::csharp {

class Origins {
public:
  /// Only the user's code keeps its position, since the library's positions are in other files.
  ir::Origin of(const void* entity, SourceLoc where, ir::Author author) {
    const ir::OriginId next{static_cast<uint32_t>(ids_.size())};
    return {author == ir::Author::User ? where : SourceLoc{}, ids_.try_emplace(entity, next).first->second, author};
  }

  /// The code that the front end writes, such as the equality of a tuple, is reported as the library is.
  ir::Origin ofHelpers() { return of(nullptr, {}, ir::Author::Library); }
  ir::Origin of(const Field& field) { return of(&field, field.where, authorOf(*field.owner)); }
  ir::Origin of(const Variable& variable) { return of(&variable, variable.where, authorOf(*variable.function)); }
  ir::Origin of(const Function& function) {
    const bool isBuffer = function.owner->isLibrary && function.attributes.isReportedAtNoLine;
    const ir::Origin origin = of(&function, function.where, isBuffer ? ir::Author::Compiler : authorOf(function));
    const bool isDeclared =
        origin.isUsers() ? !function.isAnonymous() : function.kind == FunctionKind::StaticConstructor;
    if (isDeclared && !functions_.contains(origin.id)) functions_[origin.id] = declarationOf(function);
    return origin;
  }

  /// None for what has not been given an origin.
  ir::OriginId idOf(const void* entity) const { return ids_.contains(entity) ? ids_.at(entity) : ir::OriginId{}; }
  /// For `ir::CSharpTraits::functions`.
  const std::unordered_map<ir::OriginId, ir::DeclaredFunction>& functions() const { return functions_; }

private:
  static ir::Author authorOf(const TypeSymbol& owner) {
    return owner.isLibrary ? ir::Author::Library : ir::Author::User;
  }

  static ir::Author authorOf(const Function& function) {
    return function.isSynthesized ? ir::Author::Library : authorOf(*function.owner);
  }

  std::unordered_map<const void*, ir::OriginId> ids_;
  std::unordered_map<ir::OriginId, ir::DeclaredFunction> functions_;
};

} // namespace funarg::frontend::csharp
