// How closed C# types are represented in the IR.
//
//   class            a record object              struct, tuple, T?   a value record or a tuple
//   string           a text                       enum                its underlying type
//   object           a union of the types that the program converts to it, with values and delegates in boxes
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
  /// A `ref` parameter comes in as a value, and `ref` and `out` ones go back in a tuple after the result.
  ir::FunctionType functionTypeOf(const Signature& signature);
  ir::TypeId functionTypeOf(const Type* delegate);
  uint32_t indexOf(const Field& field);
  ir::GlobalId globalFor(const Field& field, const Type* owner);

  /// The case of `object` that holds values of `type`.
  uint32_t caseOf(const Type* type);
  /// For each case of `object`, its type. The first case is null.
  const Types& cases() const { return cases_; }
  ir::TypeId payloadOf(uint32_t index) const { return module_.types.variant(object_).cases[index].payload.front(); }
  /// The object of one field in which a value or a delegate is stored as an `object`.
  ir::TypeId boxOf(const Type* type);
  static bool needsBox(const Type* type) { return type->isValue() || type->is(TypeKind::Delegate); }

private:
  void countInstantiation(const Type* type);
  ir::TypeId recordFor(const Type* type);
  ir::TypeId nullableOf(const Type* type);
  ir::TypeId delegateFor(const Type* type);

  Program& program_;
  const Variance& variance_;
  ir::Module& module_;
  Origins& origins_;
  const SourceLoc& where_;
  size_t instantiations_ = 0;
  ir::TypeId object_;
  Types cases_{nullptr};
  std::map<ir::TypeId, uint32_t> caseOfPayload_;
  std::map<const Type*, ir::TypeId> nominal_;
  std::map<ir::TypeId, ir::TypeId> nullables_;
  std::map<const Type*, ir::TypeId> boxes_;
  std::map<const Field*, uint32_t> fieldIndices_;
  std::map<std::pair<const Field*, const Type*>, ir::GlobalId> globals_;
};

} // namespace funarg::frontend::csharp
