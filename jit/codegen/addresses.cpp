// Addresses, and the variables that live in the frame.
//
// Wherever a value lies in memory, its slots of one kind are adjacent, but the distance between kinds depends on what
// lies around it. So an address is a base, which the collector treats as any reference, and an offset for each kind:
//
//   object: | header | s.name | other | s.x | s.y |      &s = (object, pointers at 8, doubles at 24)
//
// The base of a variable is a stack object that holds only the variable. That of a global lies among the static
// objects, which the collector passes by.
#include "jit/codegen/function_emitter.h"

namespace funarg::jit::codegen {

// ---- Variables in the frame ----

llvm::Value* FunctionEmitter::makeFrameObject(const PackedSlots& layout) {
  const uint32_t shape = module_.shapes.addFrameObject(layout, body_.owner);
  llvm::Value* object = emitMarker(builder_, Marker::NewVariable,
                                   {builder_.getInt64(layout.end), builder_.getInt64(shape), builder_.getInt64(0)});
  cleanups_.push_back({.stackObject = object});
  if (source_.isCounted) storeCountedHeader(object, shape, /*isOnHeap=*/false);
  return object;
}

PackedSlots FunctionEmitter::variableLayout(ir::VarId var) {
  return {module_.slotKinds(typeOf(var)), runtime::wordBytes};
}

// ---- Taking addresses ----

ir::TypeId FunctionEmitter::targetOf(const ir::Atom& address) const {
  return source_.types.as<ir::AddressType>(typeOf(address))->target;
}

Slots FunctionEmitter::makeAddress(llvm::Value* base, llvm::ArrayRef<uint32_t> offsets, llvm::Value* start) {
  const SlotKinds slots = module_.slotKinds(targetOf(stmt_->result));
  Slots address{base};
  for (const ir::Slot kind : distinctKinds(slots)) {
    llvm::Value* offset = builder_.getInt64(offsets[llvm::find(slots, kind) - slots.begin()]);
    address.push_back(start ? builder_.CreateNSWAdd(start, offset) : offset);
  }
  return address;
}

Slots FunctionEmitter::emit(const ir::VariableAddress& address) {
  return makeAddress(values_[address.var.index].front(), variableLayout(address.var).offsets);
}

Slots FunctionEmitter::emit(const ir::GlobalAddress& address) {
  const GlobalStorage& storage = module_.global(address.global);
  return makeAddress(storage.base, storage.offsets);
}

Slots FunctionEmitter::emit(const ir::ElementAddress& address) {
  const ir::SequenceLayout& layout = module_.layouts.sequence(typeOf(address.sequence));
  checkIndex(address.sequence, address.index);
  llvm::Value* skipped = builder_.CreateNSWMul(scalarOf(address.index), builder_.getInt64(layout.stride));
  return makeAddress(scalarOf(address.sequence), layout.slotOffsets,
                     builder_.CreateNSWAdd(skipped, builder_.getInt64(layout.elementsOffset)));
}

Slots FunctionEmitter::emit(const ir::FieldAddress& address) {
  const ir::TypeId type = typeOf(address.object);
  if (source_.types.isReference(type))
    return makeAddress(scalarOf(address.object), module_.layouts.object(type).fieldOffsets[address.field]);

  const Slots whole = slotsOf(address.object);
  const SlotKinds slots = module_.slotKinds(targetOf(address.object));
  const SlotKinds fieldSlots = module_.slotKinds(targetOf(stmt_->result));
  const auto before = llvm::ArrayRef(slots).take_front(firstSlotOf(targetOf(address.object), address.field));
  Slots part{whole.front()};
  for (const auto [kind, offset] : llvm::zip(distinctKinds(slots), llvm::drop_begin(whole)))
    if (llvm::is_contained(fieldSlots, kind))
      part.push_back(builder_.CreateNSWAdd(offset, builder_.getInt64(llvm::count(before, kind) * ir::bytesOf(kind))));
  return part;
}

// ---- Using addresses ----

Slots FunctionEmitter::slotAddresses(const ir::Atom& address) {
  const Slots parts = slotsOf(address);
  const SlotKinds slots = module_.slotKinds(targetOf(address));
  Slots addresses(slots.size());
  for (const auto [kind, offset] : llvm::zip(distinctKinds(slots), llvm::drop_begin(parts))) {
    llvm::Value* first = builder_.CreateInBoundsGEP(builder_.getInt8Ty(), parts.front(), offset);
    uint32_t rank = 0;
    for (const auto [slot, slotAddress] : llvm::zip(slots, addresses))
      if (slot == kind) slotAddress = addressAt(first, rank++ * ir::bytesOf(kind));
  }
  return addresses;
}

Slots FunctionEmitter::emit(const ir::Load& get) {
  Slots slots;
  for (const auto [type, address] : llvm::zip(module_.slotTypes(resultType()), slotAddresses(get.address)))
    slots.push_back(load(type, address, {Region::AnyAddress}));
  return slots;
}

Slots FunctionEmitter::emit(const ir::Store& set) {
  for (const auto [slot, address] : llvm::zip(slotsOf(set.value), slotAddresses(set.address)))
    store(slot, address, {Region::AnyAddress});
  return {};
}

/// An address that came in as a parameter leads to an older frame, if to any.
bool FunctionEmitter::canDiscardFrame(llvm::ArrayRef<ir::Atom> args) {
  return cleanups_.empty() || llvm::none_of(args, [&](const ir::Atom& arg) {
           return source_.types.as<ir::AddressType>(typeOf(arg)) && !llvm::isa<llvm::Constant>(scalarOf(arg)) &&
                  !llvm::is_contained(params_, scalarOf(arg));
         });
}

} // namespace funarg::jit::codegen
