#include "jit/codegen/named_structs.h"

#include "jit/codegen/module_emitter.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {

llvm::Value* NamedStructs::addressIn(llvm::IRBuilderBase& builder, llvm::Value* object, ir::TypeId type,
                                     uint32_t caseIndex, uint32_t offset) {
  if (module_.context.shouldDiscardValueNames())
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), object, offset);
  Struct& known = structs_[{type, caseIndex}];
  if (!known.type) known = describe(type, caseIndex);
  const Member& member = known.members.at(offset);
  return builder.CreateStructGEP(known.type, object, member.index, member.name + ".at");
}

NamedStructs::Struct NamedStructs::describe(ir::TypeId type, uint32_t caseIndex) {
  const ir::TypeTable& types = module_.source.types;
  const auto* record = types.as<ir::RecordType>(type);
  const ir::Case* boxed = record ? nullptr : &types.variant(type).cases[caseIndex];
  const std::vector<ir::TypeId> fields = record ? types.components(type) : boxed->payload;
  Struct made;
  made.members[0] = {"header", llvm::Type::getInt64Ty(module_.context)};
  if (module_.layouts.hasCodeWord(type))
    made.members[module_.layouts.headerBytes()] = {"code", llvm::PointerType::getUnqual(module_.context)};
  for (const auto [index, field, offsets] :
       llvm::enumerate(fields, module_.layouts.object(type, caseIndex).fieldOffsets))
    for (const auto [slot, offset] : llvm::zip_equal(module_.slotTypes(field), offsets))
      made.members[offset] = {record ? record->fields[index].name : boxed->name + std::to_string(index), slot};

  std::vector<llvm::Type*> elements;
  uint64_t end = 0;
  for (auto& [offset, member] : made.members) {
    if (offset > end) elements.push_back(llvm::ArrayType::get(llvm::Type::getInt8Ty(module_.context), offset - end));
    member.index = elements.size();
    elements.push_back(member.type);
    end = offset + module_.target.getDataLayout().getTypeStoreSize(member.type);
  }
  made.type = llvm::StructType::create(elements, record ? record->name : types.variant(type).name + "." + boxed->name,
                                       /*isPacked=*/true);
  return made;
}

} // namespace funarg::jit::codegen
