// Globals, records, variants and sequences.
#include "jit/codegen/function_emitter.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/MDBuilder.h>

namespace funarg::jit::codegen {
namespace {

/// An array of at most this many elements, known when compiling, is allocated inline.
constexpr int64_t maxInlineLength = 16;

/// Between a payload's own slot and the one that the cases of an unboxed variant share.
llvm::Value* recast(llvm::IRBuilderBase& builder, llvm::Value* value, llvm::Type* type) {
  if (value->getType() == type) return value;
  const auto bitsOf = [&](llvm::Type* scalar) { return builder.getIntNTy(scalar->getScalarSizeInBits()); };
  llvm::Value* bits = builder.CreateBitCast(value, bitsOf(value->getType()));
  return builder.CreateBitCast(builder.CreateZExtOrTrunc(bits, bitsOf(type)), type);
}

void neverChanges(llvm::Instruction* access) {
  access->setMetadata(llvm::LLVMContext::MD_invariant_group, llvm::MDNode::get(access->getContext(), {}));
}

} // namespace

// ---- Memory ----

llvm::Value* FunctionEmitter::addressAt(llvm::Value* object, uint32_t offset) {
  return offset == 0 ? object : builder_.CreateConstInBoundsGEP1_64(builder_.getInt8Ty(), object, offset);
}

llvm::LoadInst* FunctionEmitter::load(llvm::Type* type, llvm::Value* address, Region region) {
  llvm::LoadInst* access = builder_.CreateLoad(type, address);
  access->setMetadata(llvm::LLVMContext::MD_tbaa, module_.aliasTags.of(region, type));
  return access;
}

llvm::StoreInst* FunctionEmitter::store(llvm::Value* value, llvm::Value* address, Region region) {
  llvm::StoreInst* access = builder_.CreateStore(value, address);
  access->setMetadata(llvm::LLVMContext::MD_tbaa, module_.aliasTags.of(region, value->getType()));
  if (isReference(value->getType())) {
    // The write barrier is added to single stores, and this keeps them from becoming vectors or block copies.
    access->setAtomic(llvm::AtomicOrdering::Unordered);
    access->setVolatile(module_.keepsRetention);
  }
  return access;
}

Slots FunctionEmitter::loadSlots(ir::TypeId type, llvm::Value* base, llvm::ArrayRef<uint32_t> offsets, Region region) {
  Slots slots;
  for (const auto [slotType, offset] : llvm::zip(module_.slotTypes(type), offsets))
    slots.push_back(load(slotType, addressAt(base, offset), region.at(offset)));
  return slots;
}

void FunctionEmitter::storeSlots(llvm::ArrayRef<llvm::Value*> slots, llvm::Value* base,
                                 llvm::ArrayRef<uint32_t> offsets, Region region) {
  for (const auto [slot, offset] : llvm::zip(slots, offsets)) store(slot, addressAt(base, offset), region.at(offset));
}

Slots FunctionEmitter::loadField(llvm::Value* object, ir::TypeId type, uint32_t caseIndex, uint32_t field,
                                 ir::TypeId fieldType) {
  Slots slots;
  for (const auto [slot, offset] :
       llvm::zip(module_.slotTypes(fieldType), module_.layouts.object(type, caseIndex).fieldOffsets[field]))
    slots.push_back(load(slot, module_.namedStructs.addressIn(builder_, object, type, caseIndex, offset),
                         fieldRegion(type, field, caseIndex).at(offset)));
  return slots;
}

void FunctionEmitter::storeField(llvm::ArrayRef<llvm::Value*> slots, llvm::Value* object, ir::TypeId type,
                                 uint32_t caseIndex, uint32_t field) {
  for (const auto [slot, offset] : llvm::zip(slots, module_.layouts.object(type, caseIndex).fieldOffsets[field]))
    store(slot, module_.namedStructs.addressIn(builder_, object, type, caseIndex, offset),
          fieldRegion(type, field, caseIndex).at(offset));
}

/// An inherited field lies in the region that it has in the base, so either type may be used to reach it.
Region FunctionEmitter::fieldRegion(ir::TypeId type, uint32_t field, uint32_t caseIndex) {
  const ir::TypeId owner = declaringRecord(source_.types, type, field);
  return {Region::Contents, module_.survey.addressedFields.contains({owner, field}),
          module_.shapes.of(owner, caseIndex)};
}

Region FunctionEmitter::elementRegion(ir::TypeId type) {
  return {Region::Contents, module_.survey.addressedSequences.contains(type), module_.shapes.of(type)};
}

size_t FunctionEmitter::firstSlotOf(ir::TypeId type, uint32_t field) {
  size_t first = 0;
  for (uint32_t earlier = 0; earlier < field; ++earlier)
    first += module_.layouts.value(source_.types.fieldType(type, earlier)).slots.size();
  return first;
}

llvm::Value* FunctionEmitter::loadShape(llvm::Value* object) {
  if (source_.isCounted) return load(builder_.getInt32Ty(), object, {Region::Header});
  return builder_.CreateTrunc(load(builder_.getInt64Ty(), object, {Region::Header}), builder_.getInt32Ty());
}

llvm::Value* FunctionEmitter::codeOf(const ir::Atom& function) {
  if (source_.types.functionsAreFat)
    return builder_.CreateIntToPtr(slotsOf(function).back(), builder_.getPtrTy(), "code");
  llvm::Value* closure = scalarOf(function);
  llvm::LoadInst* code = load(builder_.getPtrTy(), addressAt(closure, module_.layouts.headerBytes()), {Region::Code});
  neverChanges(code);
  code->setName("code");
  return code;
}

Slots FunctionEmitter::emit(const ir::GetGlobal& get) {
  const GlobalStorage& storage = module_.global(get.global);
  Slots slots;
  for (const auto [type, address] : llvm::zip(module_.slotTypes(resultType()), storage.slots))
    slots.push_back(load(type, address, storage.region()));
  return slots;
}

Slots FunctionEmitter::emit(const ir::SetGlobal& set) {
  const GlobalStorage& storage = module_.global(set.global);
  for (const auto [slot, address] : llvm::zip(slotsOf(set.value), storage.slots))
    store(slot, address, storage.region());
  return {};
}

// ---- Allocation ----

llvm::Value* FunctionEmitter::allocate(uint32_t shape, ir::ObjectKind kind, ir::Placement placement, uint64_t bytes,
                                       uint64_t length) {
  const bool onStack = placement == ir::Placement::Stack;
  llvm::Value* header = headerFor(shape, kind);
  // The marker takes a constant. A site that is known only when the code runs is put in by the store below.
  llvm::Value* fixedHeader = llvm::isa<llvm::Constant>(header) ? header : builder_.getInt64(shape);
  llvm::Value* object = source_.isCounted && module_.options.instrumented && !onStack
                            ? emitBuiltin(builder_, runtime::newCounted, header, builder_.getInt64(bytes))
                            : emitMarker(builder_, onStack ? Marker::NewOnStack : Marker::New,
                                         {builder_.getInt64(bytes), fixedHeader, builder_.getInt64(length)});
  if (onStack)
    cleanups_.push_back({.stackObject = object});
  else
    countAllocation(kind, builder_.getInt64(bytes));
  if (source_.isCounted)
    storeCountedHeader(object, shape, !onStack);
  else
    store(header, object, {Region::Header});
  return object;
}

// ---- Records and variants ----

llvm::Value* FunctionEmitter::makeObject(uint32_t caseIndex, ir::ClassId ofClass, llvm::ArrayRef<ir::Atom> fields,
                                         ir::Placement placement) {
  const ir::TypeId type = resultType();
  const auto values = llvm::map_to_vector(fields, [&](const ir::Atom& field) { return slotsOf(field); });
  if (placement == ir::Placement::Static) return module_.staticObject(type, caseIndex, ofClass, values);

  const ir::ObjectLayout& layout = module_.layouts.object(type, caseIndex);
  const uint32_t shape = module_.shapes.of(type, caseIndex, ofClass);
  const ir::ObjectKind kind = *ir::allocatedKind(source_, *stmt_);
  llvm::Value* object = allocate(shape, kind, placement, layout.bytes, 0);
  if (module_.layouts.hasCodeWord(type))
    neverChanges(store(module_.codeOf(type),
                       module_.namedStructs.addressIn(builder_, object, type, 0, module_.layouts.headerBytes()),
                       {Region::Code}));
  for (const auto [field, slots] : llvm::enumerate(values)) storeField(slots, object, type, caseIndex, field);
  if (module_.options.instrumented && kind != ir::ObjectKind::Data) emitBuiltin(builder_, runtime::noticeCapture);
  return object;
}

Slots FunctionEmitter::emit(const ir::New& make) {
  if (!source_.types.isReference(resultType())) return slotsOf(make.fields);
  return {makeObject(0, make.ofClass, make.fields, make.placement)};
}

Slots FunctionEmitter::emit(const ir::GetField& get) {
  const ir::TypeId type = typeOf(get.object);
  if (source_.types.isReference(type)) return loadField(scalarOf(get.object), type, 0, get.field, resultType());
  const Slots slots = slotsOf(get.object);
  const size_t count = module_.layouts.value(resultType()).slots.size();
  return Slots(llvm::ArrayRef(slots).slice(firstSlotOf(type, get.field), count));
}

Slots FunctionEmitter::emit(const ir::SetField& set) {
  storeField(slotsOf(set.value), scalarOf(set.object), typeOf(set.object), 0, set.field);
  return {};
}

Slots FunctionEmitter::emit(const ir::Construct& construct) {
  const ir::TypeId type = resultType();
  const ir::VariantType& variant = source_.types.variant(type);
  if (variant.form != ir::VariantForm::Unboxed) {
    if (construct.payload.empty()) return {module_.emptyCase(type, construct.caseIndex)};
    if (variant.form == ir::VariantForm::Union) return slotsOf(construct.payload);
    return {makeObject(construct.caseIndex, {}, construct.payload, construct.placement)};
  }
  Slots slots = module_.constant({type});
  if (variant.cases.size() > 1) slots.front() = builder_.getInt32(construct.caseIndex);
  const std::vector<uint32_t>& indices = module_.layouts.value(type).caseSlots[construct.caseIndex];
  for (const auto [value, index] : llvm::zip(slotsOf(construct.payload), indices))
    slots[index] = recast(builder_, value, slots[index]->getType());
  return slots;
}

void FunctionEmitter::switchOnCase(const Slots& subject, ir::TypeId type, llvm::ArrayRef<llvm::BasicBlock*> targets,
                                   llvm::BasicBlock* otherwise) {
  const ir::VariantType& variant = source_.types.variant(type);
  const bool isUnboxed = variant.form == ir::VariantForm::Unboxed;
  const std::optional<uint32_t> nullCase = isUnboxed ? std::nullopt : module_.nullCase(type);
  llvm::SmallVector<std::pair<uint32_t, llvm::BasicBlock*>> tagged;
  for (uint32_t index = 0; index < targets.size(); ++index) {
    if (index == nullCase || !targets[index]) continue;
    const uint32_t tag = isUnboxed                                ? index
                         : variant.form == ir::VariantForm::Boxed ? module_.shapes.of(type, index)
                                                                  : module_.shapes.of(variant.cases[index].payload[0]);
    tagged.emplace_back(tag, targets[index]);
  }

  if (nullCase) {
    llvm::BasicBlock* object = newBlock("notnull");
    builder_.CreateCondBr(builder_.CreateIsNull(subject.front()), targets[*nullCase] ? targets[*nullCase] : otherwise,
                          object);
    enter(object);
  }
  if (tagged.size() + nullCase.has_value() == targets.size()) otherwise = nullptr; // No tag is left for it.
  if (tagged.size() + (otherwise != nullptr) <= 1) {
    llvm::BasicBlock* only = tagged.empty() ? otherwise : tagged.front().second;
    only ? static_cast<void>(builder_.CreateBr(only)) : static_cast<void>(builder_.CreateUnreachable());
    return;
  }
  llvm::Value* tag = subject.front();
  if (!isUnboxed) tag = loadShape(tag);
  // With no default to check for, a switch is a bare jump table.
  llvm::BasicBlock* fallback = otherwise ? otherwise : newBlock("nocase");
  llvm::SwitchInst* dispatch = builder_.CreateSwitch(tag, fallback, tagged.size());
  for (const auto& [value, target] : tagged) dispatch->addCase(builder_.getInt32(value), target);
  if (otherwise) return;
  enter(fallback);
  builder_.CreateUnreachable();
}

void FunctionEmitter::bindPayload(const Slots& subject, ir::TypeId type, uint32_t caseIndex,
                                  llvm::ArrayRef<ir::VarId> params) {
  size_t nextSlot = 0;
  for (const auto [field, param] : llvm::enumerate(params)) {
    Slots slots;
    switch (source_.types.variant(type).form) {
    case ir::VariantForm::Union: slots = subject; break;
    case ir::VariantForm::Boxed: slots = loadField(subject.front(), type, caseIndex, field, typeOf(param)); break;
    case ir::VariantForm::Unboxed:
      for (llvm::Type* slotType : module_.slotTypes(typeOf(param)))
        slots.push_back(
            recast(builder_, subject[module_.layouts.value(type).caseSlots[caseIndex][nextSlot++]], slotType));
      break;
    }
    bind(param, std::move(slots));
  }
}

// ---- Sequences ----

llvm::Value* FunctionEmitter::loadLength(llvm::Value* sequence, ir::TypeId type) {
  const ir::SequenceLayout& layout = module_.layouts.sequence(type);
  const unsigned bits = 8 * layout.lengthBytes;
  llvm::LoadInst* length = load(builder_.getIntNTy(bits), addressAt(sequence, layout.lengthOffset), {Region::Length});
  if (bits == 64)
    length->setMetadata(llvm::LLVMContext::MD_range,
                        llvm::MDBuilder(module_.context).createRange({64, 0}, llvm::APInt::getSignedMinValue(64)));
  return builder_.CreateZExt(length, builder_.getInt64Ty(), "length");
}

void FunctionEmitter::storeLength(llvm::Value* sequence, ir::TypeId type, llvm::Value* length) {
  const ir::SequenceLayout& layout = module_.layouts.sequence(type);
  store(builder_.CreateTrunc(length, builder_.getIntNTy(8 * layout.lengthBytes)),
        addressAt(sequence, layout.lengthOffset), {Region::Length});
}

llvm::Value* FunctionEmitter::elementAddress(llvm::Value* sequence, ir::TypeId type, llvm::Value* index) {
  const ir::SequenceLayout& layout = module_.layouts.sequence(type);
  llvm::Type* element = llvm::ArrayType::get(builder_.getInt8Ty(), layout.stride);
  return addressAt(builder_.CreateInBoundsGEP(element, sequence, index), layout.elementsOffset);
}

void FunctionEmitter::checkIndex(const ir::Atom& sequence, const ir::Atom& index) {
  llvm::Value *position = scalarOf(index), *length = loadLength(scalarOf(sequence), typeOf(sequence));
  failIf(builder_.CreateICmpUGE(position, length), runtime::failIndex, position, length);
}

llvm::Value* FunctionEmitter::checkedElementAddress(const ir::Atom& sequence, const ir::Atom& index) {
  checkIndex(sequence, index);
  return elementAddress(scalarOf(sequence), typeOf(sequence), scalarOf(index));
}

llvm::Value* FunctionEmitter::makeArray(ir::ClassId ofClass, llvm::ArrayRef<ir::Atom> elements,
                                        ir::Placement placement) {
  const ir::TypeId type = resultType();
  const ir::SequenceLayout& layout = module_.layouts.sequence(type);
  const uint32_t shape = module_.shapes.of(type, 0, ofClass);
  llvm::Value* array = allocate(shape, ir::ObjectKind::Data, placement, layout.bytes(elements.size()), elements.size());
  storeLength(array, type, builder_.getInt64(elements.size()));
  for (const auto [index, element] : llvm::enumerate(elements))
    storeSlots(slotsOf(element), addressAt(array, layout.elementsOffset + index * layout.stride), layout.slotOffsets,
               elementRegion(type));
  return array;
}

llvm::Value* FunctionEmitter::makeSequence(ir::ClassId ofClass, llvm::Value* length) {
  const ir::TypeId type = resultType();
  llvm::Value* header = headerFor(module_.shapes.of(type, 0, ofClass), ir::ObjectKind::Data);
  llvm::Value* sequence = emitBuiltin(builder_, runtime::newSequence, header, length);
  countSequence(type, length);
  storeLength(sequence, type, length); // The runtime has done so, where the optimiser cannot see it.
  return sequence;
}

Slots FunctionEmitter::emit(const ir::ArrayOf& make) {
  return {makeArray(make.ofClass, make.elements, make.placement)};
}

Slots FunctionEmitter::emit(const ir::NewArray& make) {
  if (const ir::Constant* known = make.length.constant(); known && known->bits >= 0 && known->bits <= maxInlineLength)
    return {makeArray(make.ofClass, std::vector(known->bits, make.fill), ir::Placement::Heap)};

  llvm::Value* length = scalarOf(make.length);
  failIf(builder_.CreateIsNeg(length), runtime::failLength, length);
  llvm::Value* array = makeSequence(make.ofClass, length);
  const Slots fill = slotsOf(make.fill);
  if (make.fill == ir::Atom::zero(typeOf(make.fill)) || fill.empty()) return {array};

  const ir::TypeId type = resultType();
  emitCountedLoop(builder_.getInt64(0), length, newJoin({}, "filled"), [&](llvm::Value* index, const Join& nextTurn) {
    storeSlots(fill, elementAddress(array, type, index), module_.layouts.sequence(type).slotOffsets,
               elementRegion(type));
    jump(nextTurn, {});
  });
  return {array};
}

Slots FunctionEmitter::emit(const ir::GetElement& get) {
  const ir::TypeId type = typeOf(get.sequence);
  return loadSlots(resultType(), checkedElementAddress(get.sequence, get.index),
                   module_.layouts.sequence(type).slotOffsets, elementRegion(type));
}

Slots FunctionEmitter::emit(const ir::SetElement& set) {
  const ir::TypeId type = typeOf(set.sequence);
  storeSlots(slotsOf(set.value), checkedElementAddress(set.sequence, set.index),
             module_.layouts.sequence(type).slotOffsets, elementRegion(type));
  return {};
}

} // namespace funarg::jit::codegen
