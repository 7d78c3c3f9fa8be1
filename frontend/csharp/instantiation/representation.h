// How closed C# types are represented in the IR.
//
//   class            a record object              struct, tuple, T?   a value record or a tuple
//   string           a text                       enum                its underlying type
//   object           `Object`, as are interfaces, with values and delegates in boxes
//   delegate         a function type, inside a value record if it mentions itself
#pragma once

#include "frontend/csharp/instantiation/origins.h"
#include "frontend/csharp/instantiation/variance.h"
#include "ir/module.h"

namespace funarg::frontend::csharp {

class Representation {
public:
  /// `where` is read when a limit is passed.
  Representation(Program& program, const Variance& variance, ir::Module& module, Origins& origins,
                 const SourceLoc& where);

  ir::TypeId typeOf(const Type* type);
  /// The signature that values of a delegate type really have.
  const Signature& signatureOf(const Type* delegate) {
    return program_.signatureOf(variance_.representative(delegate));
  }

  ir::FunctionType functionTypeOf(const Signature& signature);
  ir::TypeId functionTypeOf(const Type* delegate);
  /// The record that objects of exactly `type` are, or that its values are boxed in.
  ir::TypeId objectLayoutOf(const Type* type);
  uint32_t indexOf(const Field& field, const Type* owner);
  /// The `ir::Variable::sourceType` for a type as it is written, with its type parameters.
  uint32_t sourceTypeOf(const Type* type);
  ir::GlobalId globalFor(const Field& field, const Type* owner);

private:
  void countInstantiation(const Type* type);
  ir::TypeId recordFor(const Type* type);
  void addFields(const Type* type, std::vector<ir::Field>& fields);
  ir::TypeId nullableOf(const Type* type);
  ir::TypeId delegateFor(const Type* type);

  Program& program_;
  const Variance& variance_;
  ir::Module& module_;
  Origins& origins_;
  const SourceLoc& where_;
  size_t instantiations_ = 0;
  std::map<const Type*, ir::TypeId> nominal_;
  std::map<ir::TypeId, ir::TypeId> nullables_;

  std::map<const Field*, uint32_t> fieldIndices_;
  std::unordered_map<const Type*, uint32_t> sourceTypes_;
  std::map<std::pair<const Field*, const Type*>, ir::GlobalId> globals_;
};

} // namespace funarg::frontend::csharp
