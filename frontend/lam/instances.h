// Monomorphisation: the IR's one copy of a type or a function for each list of type arguments that it is used with.
#pragma once

#include "frontend/lam/types.h"

#include <llvm/ADT/DenseMap.h>

namespace funarg::frontend::lam {

/// What the types in one copy of an item stand for. It starts with the item's variables, and remembers the rest.
using TypeMap = llvm::DenseMap<const Type*, ir::TypeId>;

class Instances {
public:
  /// A copy of a function whose body is still to be lowered.
  struct Pending {
    const FunctionDecl* declaration;
    ir::FuncId id;
    TypeMap typeMap;
  };

  explicit Instances(ir::Module& module);

  /// The IR's type for `type`. A variable that nothing has fixed is `int`.
  ir::TypeId typeOf(Type* type, TypeMap& typeMap, SourceLoc where);
  ir::FuncId functionOf(const FunctionUse& use, TypeMap& typeMap, SourceLoc where);
  std::optional<Pending> takePending();

private:
  template <class Declaration> using Key = std::pair<const Declaration*, std::vector<ir::TypeId>>;

  /// Like `typeOf`, but leaves new records and variants empty, so that a long chain of them needs no deep recursion.
  ir::TypeId declare(Type* type, TypeMap& typeMap, SourceLoc where);
  ir::TypeId declareNominal(const TypeDecl& declaration, const std::vector<ir::TypeId>& arguments, SourceLoc where);
  void define(const Key<TypeDecl>& key, SourceLoc where);
  std::string nameOf(const TypeDecl& declaration, const std::vector<ir::TypeId>& arguments) const;

  ir::Module& module_;
  std::map<Key<TypeDecl>, ir::TypeId> nominals_;
  std::vector<Key<TypeDecl>> undefined_;
  std::vector<size_t> sizes_; ///< For each of the module's types, its parts when written out in full.
  size_t genericTypeCount_ = 0;
  Effort effort_;
  unsigned depth_ = 0;
  std::map<Key<FunctionDecl>, ir::FuncId> functions_;
  llvm::DenseMap<const FunctionDecl*, size_t> copyCounts_;
  size_t copiedExpressions_ = 0;
  std::deque<Pending> pending_;
};

} // namespace funarg::frontend::lam
