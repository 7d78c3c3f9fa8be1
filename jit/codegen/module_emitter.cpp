#include "jit/codegen/module_emitter.h"

#include "ir/editing.h"
#include "jit/codegen/codegen.h"
#include "jit/codegen/function_emitter.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Module.h>

namespace funarg::jit::codegen {

runtime::Metadata emitModule(const ir::Module& source, const CompileOptions& options, llvm::Module& target) {
  return ModuleEmitter(source, options, target).emit();
}

ModuleEmitter::ModuleEmitter(const ir::Module& source, const CompileOptions& options, llvm::Module& target)
    : source(source), options(options), target(target), context(target.getContext()),
      layouts(source.types, options.layout), survey(source), throwPaths(source, survey),
      metadata_{.instrumented = options.instrumented, .isCounted = source.isCounted, .isDivided = source.isDivided()},
      shapes(source.types, survey, layouts, metadata_),
      keepsRetention(!source.isCounted && (options.instrumented || survey.observesLiveness)),
      libraryNames_(llvm::Triple(target.getTargetTriple())), functions_(source.functions.size()) {}

runtime::Metadata ModuleEmitter::emit() && {
  // The number of sites is not known until the end.
  if (options.instrumented) counters_ = newVariable(llvm::Type::getInt64Ty(context), "");
  if ((options.instrumented || options.tracksUsersCall) && ir::hasCodeBy(source, ir::Author::Library))
    usersCall_ = newVariable(llvm::Type::getInt64Ty(context), "users_call");
  if (options.focus) focusGate.emplace(*options.focus, target);
  if (source.isCounted && !options.instrumented) countFunctions.emplace(target, aliasTags, source.entry);
  function(source.entry);
  std::vector<Slots> values(source.variables.size());
  for (; !pending_.empty(); pending_.pop_front()) FunctionEmitter(*this, pending_.front(), values).emit();
  emitStart();
  emitRootTable();
  if (countFunctions) countFunctions->define(metadata_.shapes);
  if (options.instrumented) {
    auto* table = newVariable(llvm::ArrayType::get(counters_->getValueType(), metadata_.counterCount() + 1),
                              runtime::countersSymbol);
    table->setLinkage(llvm::GlobalValue::ExternalLinkage);
    counters_->replaceAllUsesWith(table);
    counters_->eraseFromParent();
  }
  return std::move(metadata_);
}

// ---- Types ----

llvm::Type* ModuleEmitter::typeOf(ir::Slot slot) const {
  if (slot == ir::Slot::Pointer) return referenceType(context);
  if (slot == ir::Slot::Float) return llvm::Type::getDoubleTy(context);
  if (slot == ir::Slot::Float32) return llvm::Type::getFloatTy(context);
  return llvm::Type::getIntNTy(context, 8 * ir::bytesOf(slot));
}

/// addresses.cpp describes those of an address.
SlotKinds ModuleEmitter::slotKinds(ir::TypeId type) {
  const auto* address = source.types.as<ir::AddressType>(type);
  if (!address) return SlotKinds(llvm::ArrayRef(layouts.value(type).slots));
  SlotKinds slots{ir::Slot::Pointer};
  slots.append(distinctKinds(layouts.value(address->target).slots).size(), ir::Slot::Int64);
  return slots;
}

llvm::SmallVector<llvm::Type*, 2> ModuleEmitter::slotTypes(ir::TypeId type) {
  return llvm::map_to_vector(slotKinds(type), [&](ir::Slot slot) { return typeOf(slot); });
}

llvm::SmallVector<llvm::Type*, 2> ModuleEmitter::resultTypes(ir::TypeId result, bool givesFlag) {
  auto types = slotTypes(result);
  if (givesFlag) types.push_back(llvm::Type::getInt1Ty(context));
  return types;
}

llvm::FunctionType* ModuleEmitter::signature(llvm::ArrayRef<llvm::Type*> params, ir::TypeId result, bool givesFlag) {
  const auto results = resultTypes(result, givesFlag);
  if (results.empty()) return llvm::FunctionType::get(llvm::Type::getVoidTy(context), params, false);
  return llvm::FunctionType::get(results.size() == 1 ? results[0] : llvm::StructType::get(context, results), params,
                                 false);
}

// ---- Functions and variables ----

/// The source's own name, unless LLVM or the runtime would take it for one of theirs.
std::string ModuleEmitter::symbolFor(llvm::StringRef name) const {
  llvm::LibFunc libraryFunction{};
  const bool isTaken = name.empty() || name.starts_with("llvm.") || name.starts_with("funarg.") ||
                       llvm::TargetLibraryInfo(libraryNames_).getLibFunc(name, libraryFunction);
  return isTaken ? ("user." + name).str() : name.str();
}

llvm::Function* ModuleEmitter::declare(llvm::FunctionType* type, llvm::StringRef name, ir::FuncId owner) {
  auto* declared = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, symbolFor(name), target);
  declared->setCallingConv(llvm::CallingConv::Tail);
  declared->setDoesNotThrow();
  declared->addFnAttr(functionIdAttribute, std::to_string(owner.index));
  return declared;
}

llvm::Function* ModuleEmitter::function(ir::FuncId id) {
  llvm::Function*& declared = functions_[id.index];
  if (declared) return declared;
  const ir::Function& definition = source.functions[id];
  llvm::SmallVector<llvm::Type*> params;
  for (const ir::VarId param : definition.body.params) params.append(slotTypes(source.typeOf(param)));
  declared = declare(signature(params, definition.result, throwPaths.givesFlag(id)), definition.name, id);
  if (exports_.functions.contains(id)) declared->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (definition.isNeverInlined) {
    // LLVM assumes nothing about a weak function, so it neither drops a call nor moves constants in or out.
    declared->addFnAttr(llvm::Attribute::NoInline);
    declared->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  }
  pending_.push_back({declared, definition.body, definition.result, id});
  return declared;
}

llvm::Function* ModuleEmitter::callee(ir::FuncId id, ir::FuncId caller) {
  llvm::Function* definition = function(id);
  if (!source.areApart(id, caller)) return definition;
  llvm::Function*& import = imports_[id];
  if (import) return import;
  import = declare(definition->getFunctionType(), (definition->getName() + ".import").str(), id);
  import->setLinkage(llvm::GlobalValue::ExternalLinkage);
  import->addFnAttr(importAttribute, definition->getName());
  return import;
}

llvm::Function* ModuleEmitter::filter(const ir::Block& block, ir::FuncId owner) {
  llvm::Function* declared = declare(filterChain().filterType(), source.functions[owner].name + ".filter", owner);
  pending_.push_back({declared, block, ir::boolType, owner, /*isFilter=*/true});
  return declared;
}

const FilterChain& ModuleEmitter::filterChain() {
  if (!filterChain_) filterChain_.emplace(target, source.entry);
  return *filterChain_;
}

llvm::Constant* ModuleEmitter::codeOf(ir::TypeId closure) {
  const auto bound = survey.boundCode.find(closure);
  if (bound == survey.boundCode.end()) return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));
  return function(bound->second);
}

llvm::GlobalVariable* ModuleEmitter::newVariable(llvm::Type* type, const llvm::Twine& name) {
  return new llvm::GlobalVariable(target, type, false, llvm::GlobalValue::InternalLinkage,
                                  llvm::Constant::getNullValue(type), name);
}

const GlobalStorage& ModuleEmitter::global(ir::GlobalId id) {
  const auto [entry, isNew] = globals_.try_emplace(id);
  GlobalStorage& storage = entry->second;
  if (!isNew) return storage;
  const ir::Global& definition = source.globals[id];
  // LLVM assumes nothing about what a weak variable holds.
  const auto linkage =
      exports_.globals.contains(id) ? llvm::GlobalValue::WeakAnyLinkage : llvm::GlobalValue::InternalLinkage;
  if (!survey.addressedGlobals.contains(id)) {
    for (llvm::Type* type : slotTypes(definition.type)) {
      llvm::GlobalVariable* variable = newVariable(type, symbolFor(definition.name));
      variable->setLinkage(linkage);
      storage.slots.push_back(variable);
    }
    return storage;
  }

  // To count an address is to count its base, which then needs a header that says not to.
  const PackedSlots layout(slotKinds(definition.type), source.isCounted ? runtime::wordBytes : 0);
  llvm::IRBuilder<> folder(context);
  auto* type = llvm::ArrayType::get(folder.getInt64Ty(), layout.end / runtime::wordBytes);
  storage.base = new llvm::GlobalVariable(target, type, false, linkage, llvm::Constant::getNullValue(type),
                                          symbolFor(definition.name), nullptr, llvm::GlobalValue::NotThreadLocal,
                                          referenceType(context)->getAddressSpace());
  storage.offsets = layout.offsets;
  for (const uint32_t offset : layout.offsets)
    storage.slots.push_back(
        llvm::ConstantExpr::getInBoundsGetElementPtr(folder.getInt8Ty(), storage.base, folder.getInt64(offset)));
  metadata_.hasAddressedRoots |= layout.pointerCount > 0;
  return storage;
}

llvm::GlobalVariable* ModuleEmitter::freshIdCounter() {
  if (!freshIdCounter_) freshIdCounter_ = newVariable(llvm::Type::getInt64Ty(context), "funarg.last_id");
  return freshIdCounter_;
}

/// Clears what an earlier run left in the globals, and runs the program.
void ModuleEmitter::emitStart() {
  auto* start = llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                                       llvm::GlobalValue::ExternalLinkage, runtime::startSymbol, target);
  start->setDoesNotThrow();
  start->addFnAttr(functionIdAttribute, std::to_string(source.entry.index));
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context, "entry", start));
  const auto clear = [&](llvm::GlobalVariable* variable) { builder.CreateStore(variable->getInitializer(), variable); };
  for (const auto& [id, storage] : globals_)
    for (const auto [type, slot] : llvm::zip(slotTypes(source.globals[id].type), storage.slots))
      builder.CreateStore(llvm::Constant::getNullValue(type), slot);
  if (filterChain_) clear(filterChain_->head());
  if (freshIdCounter_) clear(freshIdCounter_);
  if (usersCall_) clear(usersCall_);
  if (focusGate) focusGate->reset(builder);

  llvm::CallInst* entry = builder.CreateCall(function(source.entry));
  entry->setCallingConv(llvm::CallingConv::Tail);
  entry->setIsNoInline(); // Leaves the program under its own name in listings and profiles.
  llvm::Value* status = builder.getInt64(0);
  if (source.functions[source.entry].result != ir::unitType)
    status = entry->getType()->isStructTy() ? builder.CreateExtractValue(entry, 0) : entry;
  emitBuiltin(builder, runtime::finish, builder.CreateSExt(status, builder.getInt64Ty()));
  builder.CreateUnreachable();
}

void ModuleEmitter::emitRootTable() {
  auto* pointerType = llvm::PointerType::getUnqual(context);
  std::vector<llvm::Constant*> roots;
  for (const auto& [id, storage] : globals_) {
    shapes.appendCaptures(source.globals[id].type, metadata_.rootCaptures);
    for (const auto [kind, slot] : llvm::zip(slotKinds(source.globals[id].type), storage.slots)) {
      if (kind != ir::Slot::Pointer) continue;
      roots.push_back(llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(slot, pointerType));
      metadata_.roots.push_back(id);
    }
  }
  if (filterChain_) {
    roots.push_back(filterChain_->head());
    metadata_.roots.emplace_back();
  }
  roots.push_back(llvm::ConstantPointerNull::get(pointerType)); // So that the table is never empty.
  auto* type = llvm::ArrayType::get(pointerType, roots.size());
  llvm::GlobalVariable* table = newVariable(type, runtime::rootsSymbol);
  table->setInitializer(llvm::ConstantArray::get(type, roots));
  table->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

uint32_t ModuleEmitter::indexOf(ir::Origin where) {
  const auto [entry, isNew] = originIndices_.try_emplace(where, metadata_.reportedOrigins.size());
  if (isNew) metadata_.reportedOrigins.push_back(where);
  return entry->second;
}

} // namespace funarg::jit::codegen
