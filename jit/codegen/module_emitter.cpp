#include "jit/codegen/module_emitter.h"

#include "ir/editing.h"
#include "ir/traverse.h"
#include "jit/codegen/codegen.h"
#include "jit/codegen/function_emitter.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::jit::codegen {

runtime::Metadata emitModule(const ir::Module& source, const CompileOptions& options, llvm::Module& target) {
  return ModuleEmitter(source, options, target).emit();
}

ModuleEmitter::ModuleEmitter(const ir::Module& source, const CompileOptions& options, llvm::Module& target)
    : source(source), options(options), target(target), context(target.getContext()),
      layouts(source.types, options.layout), metadata_{.instrumented = options.instrumented},
      shapes(source.types, layouts, metadata_), keepsRetention(options.instrumented),
      libraryNames_(llvm::Triple(target.getTargetTriple())), functions_(source.functions.size()) {
  for (const ir::Function& each : source.functions) ir::walk(each.body, [&](const ir::Stmt& stmt) { survey(stmt); });
}

void ModuleEmitter::survey(const ir::Stmt& stmt) {
  if (const auto* bind = stmt.as<ir::Bind>()) boundCode_[source.typeOf(bind->closure)] = bind->code;
  const auto* prim = stmt.as<ir::Prim>();
  if (!prim) return;
  if (prim->op == ir::PrimOp::LiveBytes) keepsRetention = true;
  if (prim->op == ir::PrimOp::IsNull || prim->op == ir::PrimOp::CheckNotNull)
    testedForNull_.insert(source.typeOf(prim->args.front()));
}

runtime::Metadata ModuleEmitter::emit() && {
  // The number of sites is not known until the end.
  if (options.instrumented) counters_ = newVariable(llvm::Type::getInt64Ty(context), "");
  if ((options.instrumented || options.tracksUsersCall) && ir::hasCodeBy(source, ir::Author::Library))
    usersCall_ = newVariable(llvm::Type::getInt64Ty(context), "users_call");
  function(source.entry);
  std::vector<Slots> values(source.variables.size());
  for (size_t next = 0; next < reached_.size();) FunctionEmitter(*this, reached_[next++], values).emit();
  emitStart();
  emitRootTable();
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
  return llvm::Type::getIntNTy(context, 8 * ir::bytesOf(slot));
}

llvm::SmallVector<llvm::Type*, 2> ModuleEmitter::slotTypes(ir::TypeId type) {
  return llvm::map_to_vector(layouts.value(type).slots, [&](ir::Slot slot) { return typeOf(slot); });
}

llvm::FunctionType* ModuleEmitter::signature(llvm::ArrayRef<llvm::Type*> params, ir::TypeId result) {
  const auto results = slotTypes(result);
  if (results.empty()) return llvm::FunctionType::get(llvm::Type::getVoidTy(context), params, false);
  return llvm::FunctionType::get(results.size() == 1 ? results[0] : llvm::StructType::get(context, results), params,
                                 false);
}

llvm::MDNode* ModuleEmitter::aliasTag(Region region) {
  llvm::MDNode*& tag = aliasTags_[region];
  if (tag) return tag;
  constexpr std::array names{"header", "code", "length", "global"};
  const std::string name = region.kind == Region::Contents
                               ? llvm::formatv("shape {0}, offset {1}", region.shape, region.offset).str()
                               : names[region.kind];
  llvm::MDBuilder builder(context);
  llvm::MDNode* type = builder.createTBAAScalarTypeNode(name, builder.createTBAARoot("funarg"));
  return tag = builder.createTBAAStructTagNode(type, type, 0);
}

// ---- Functions and variables ----

/// The source's own name, unless LLVM or the runtime would take it for one of theirs.
std::string ModuleEmitter::symbolFor(llvm::StringRef name) const {
  llvm::LibFunc libraryFunction{};
  const bool isTaken = name.empty() || name.starts_with("llvm.") || name.starts_with("funarg.") ||
                       llvm::TargetLibraryInfo(libraryNames_).getLibFunc(name, libraryFunction);
  return isTaken ? ("user." + name).str() : name.str();
}

llvm::Function* ModuleEmitter::function(ir::FuncId id) {
  llvm::Function*& declared = functions_[id.index];
  if (declared) return declared;
  const ir::Function& definition = source.functions[id];
  llvm::SmallVector<llvm::Type*> params;
  for (const ir::VarId param : definition.body.params) params.append(slotTypes(source.typeOf(param)));
  declared = llvm::Function::Create(signature(params, definition.result), llvm::GlobalValue::InternalLinkage,
                                    symbolFor(definition.name), target);
  declared->setCallingConv(llvm::CallingConv::Tail);
  declared->setDoesNotThrow();
  declared->addFnAttr(functionIdAttribute, std::to_string(id.index));
  if (definition.isNeverInlined) {
    // LLVM assumes nothing about a weak function, so it neither drops a call nor moves constants in or out.
    declared->addFnAttr(llvm::Attribute::NoInline);
    declared->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  }
  reached_.push_back(id);
  return declared;
}

llvm::Constant* ModuleEmitter::codeOf(ir::TypeId closure) {
  const auto bound = boundCode_.find(closure);
  if (bound == boundCode_.end()) return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));
  return function(bound->second);
}

llvm::GlobalVariable* ModuleEmitter::newVariable(llvm::Type* type, const llvm::Twine& name) {
  return new llvm::GlobalVariable(target, type, false, llvm::GlobalValue::InternalLinkage,
                                  llvm::Constant::getNullValue(type), name);
}

llvm::ArrayRef<llvm::GlobalVariable*> ModuleEmitter::global(ir::GlobalId id) {
  const auto [entry, isNew] = globals_.try_emplace(id);
  if (isNew)
    for (llvm::Type* type : slotTypes(source.globals[id].type))
      entry->second.push_back(newVariable(type, symbolFor(source.globals[id].name)));
  return entry->second;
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
  for (const auto& [id, variables] : globals_) llvm::for_each(variables, clear);
  if (freshIdCounter_) clear(freshIdCounter_);
  if (usersCall_) clear(usersCall_);

  llvm::CallInst* entry = builder.CreateCall(function(source.entry));
  entry->setCallingConv(llvm::CallingConv::Tail);
  entry->setIsNoInline(); // Leaves the program under its own name in listings and profiles.
  const bool givesStatus = !entry->getType()->isVoidTy();
  emitBuiltin(builder, runtime::finish,
              givesStatus ? builder.CreateSExt(entry, builder.getInt64Ty()) : builder.getInt64(0));
  builder.CreateUnreachable();
}

void ModuleEmitter::emitRootTable() {
  auto* pointerType = llvm::PointerType::getUnqual(context);
  std::vector<llvm::Constant*> roots;
  for (const auto& [id, variables] : globals_) {
    shapes.appendCaptures(source.globals[id].type, metadata_.rootCaptures);
    for (llvm::GlobalVariable* variable : variables) {
      if (!isReference(variable->getValueType())) continue;
      roots.push_back(variable);
      metadata_.roots.push_back(id);
    }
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
