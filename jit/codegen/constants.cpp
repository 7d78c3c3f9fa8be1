// Constants and static objects. A static object has a header like any other, and the collector passes it by.
#include "ir/arithmetic.h"
#include "ir/builtins.h"
#include "jit/codegen/module_emitter.h"

#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {

Slots ModuleEmitter::constant(ir::Constant constant) {
  Slots slots;
  for (llvm::Type* type : slotTypes(constant.type)) {
    if (constant.bits == 0)
      slots.push_back(llvm::Constant::getNullValue(type));
    else if (type->isPointerTy())
      slots.push_back(literal(source.textOf(constant), constant.type));
    else if (type->isFloatTy())
      slots.push_back(llvm::ConstantFP::get(context, llvm::APFloat(ir::float32Of(constant.bits))));
    else if (type->isDoubleTy())
      slots.push_back(llvm::ConstantFP::get(type, std::bit_cast<double>(constant.bits)));
    else
      slots.push_back(
          llvm::ConstantInt::get(context, llvm::APInt(64, constant.bits).trunc(type->getIntegerBitWidth())));
  }
  return slots;
}

llvm::Constant* ModuleEmitter::assemble(std::vector<Piece> pieces, uint32_t shape, uint64_t bytes,
                                        const llvm::Twine& name) {
  pieces.emplace_back(0, llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), shape));
  llvm::sort(pieces, llvm::less_first());
  std::vector<llvm::Constant*> parts;
  uint64_t end = 0;
  const auto padTo = [&](uint64_t offset) {
    if (offset > end)
      parts.push_back(llvm::Constant::getNullValue(llvm::ArrayType::get(llvm::Type::getInt8Ty(context), offset - end)));
  };
  for (const auto& [offset, piece] : pieces) {
    padTo(offset);
    parts.push_back(piece);
    end = offset + target.getDataLayout().getTypeStoreSize(piece->getType());
  }
  padTo(bytes);

  llvm::Constant* contents = llvm::ConstantStruct::getAnon(context, parts, /*Packed=*/true);
  auto* object = new llvm::GlobalVariable(target, contents->getType(), /*isConstant=*/true,
                                          llvm::GlobalValue::PrivateLinkage, contents, name, nullptr,
                                          llvm::GlobalValue::NotThreadLocal, referenceType(context)->getAddressSpace());
  object->setAlignment(llvm::Align(runtime::wordBytes));
  return object;
}

llvm::Constant* ModuleEmitter::literal(const std::string& utf8, ir::TypeId type) {
  llvm::Constant*& object = literals_[{type, utf8}];
  if (object) return object;
  const std::u16string utf16 = type == ir::textType ? ir::toUtf16(utf8) : u"";
  const uint64_t length = type == ir::textType ? utf16.size() : utf8.size();
  llvm::Constant* elements = type == ir::textType
                                 ? llvm::ConstantDataArray::get(context, llvm::ArrayRef(utf16.data(), length))
                                 : llvm::ConstantDataArray::getString(context, utf8, /*AddNull=*/false);
  const ir::SequenceLayout& layout = layouts.sequence(type);
  llvm::Constant* lengthField = llvm::ConstantInt::get(llvm::Type::getIntNTy(context, 8 * layout.lengthBytes), length);
  return object = assemble({{layout.lengthOffset, lengthField}, {layout.elementsOffset, elements}}, shapes.of(type),
                           layout.bytes(length), "literal");
}

llvm::Constant* ModuleEmitter::staticObject(ir::TypeId type, uint32_t caseIndex, ir::ClassId ofClass,
                                            llvm::ArrayRef<Slots> fields) {
  const ir::ObjectLayout& layout = layouts.object(type, caseIndex);
  const auto* record = source.types.as<ir::RecordType>(type);
  std::vector<Piece> pieces;
  if (layouts.hasCodeWord(type)) pieces.emplace_back(layouts.headerBytes(), codeOf(type));
  for (const auto [slots, offsets] : llvm::zip(fields, layout.fieldOffsets))
    for (const auto [slot, offset] : llvm::zip(slots, offsets))
      pieces.emplace_back(offset, llvm::cast<llvm::Constant>(slot));
  const std::string& name = record ? record->name : source.types.variant(type).cases[caseIndex].name;
  return assemble(std::move(pieces), shapes.of(type, caseIndex, ofClass), layout.bytes, "static." + name);
}

std::optional<uint32_t> ModuleEmitter::nullCase(ir::TypeId type) const {
  const ir::VariantType& variant = source.types.variant(type);
  if (variant.form == ir::VariantForm::Boxed && survey.testedForNull.contains(type)) return std::nullopt;
  const auto empty = llvm::find_if(variant.cases, [](const ir::Case& each) { return each.payload.empty(); });
  if (empty == variant.cases.end()) return std::nullopt;
  return empty - variant.cases.begin();
}

llvm::Constant* ModuleEmitter::emptyCase(ir::TypeId type, uint32_t caseIndex) {
  if (nullCase(type) == caseIndex) return llvm::ConstantPointerNull::get(referenceType(context));
  llvm::Constant*& object = emptyCases_[shapes.of(type, caseIndex)];
  if (!object) object = staticObject(type, caseIndex, {}, {});
  return object;
}

} // namespace funarg::jit::codegen
