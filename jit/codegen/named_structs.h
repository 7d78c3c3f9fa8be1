// Describes objects as LLVM's named structs, so that a listing shows fields where the code needs only offsets.
#pragma once

#include "ir/types.h"

#include <llvm/IR/IRBuilder.h>

namespace funarg::jit::codegen {

class ModuleEmitter;

class NamedStructs {
public:
  explicit NamedStructs(ModuleEmitter& module) : module_(module) {}

  /// The address of the code pointer or the slot at `offset` in a record, or in one case of a boxed variant.
  llvm::Value* addressIn(llvm::IRBuilderBase& builder, llvm::Value* object, ir::TypeId type, uint32_t caseIndex,
                         uint32_t offset);

private:
  struct Member {
    std::string name;
    llvm::Type* type;
    unsigned index = 0;
  };
  struct Struct {
    llvm::StructType* type = nullptr;
    std::map<uint32_t, Member> members; ///< By offset.
  };

  Struct describe(ir::TypeId type, uint32_t caseIndex);

  ModuleEmitter& module_;
  std::map<std::pair<ir::TypeId, uint32_t>, Struct> structs_;
};

} // namespace funarg::jit::codegen
