// What the functions of one module share: declarations, globals, static objects, alias information and counters.
#pragma once

#include "ir/units.h"
#include "jit/codegen/alias_tags.h"
#include "jit/codegen/class_tables.h"
#include "jit/codegen/count_functions.h"
#include "jit/codegen/filter_chain.h"
#include "jit/codegen/focus_gate.h"
#include "jit/codegen/markers.h"
#include "jit/codegen/named_structs.h"
#include "jit/codegen/shapes.h"
#include "jit/codegen/throw_paths.h"
#include "jit/jit.h"

#include <llvm/Analysis/TargetLibraryInfo.h>

#include <deque>

namespace funarg::jit::codegen {

/// An IR value: one LLVM value for each slot of its layout.
using Slots = llvm::SmallVector<llvm::Value*, 2>;

/// What becomes one LLVM function: the body of a function, or a filter within it.
struct Body {
  llvm::Function* function;
  const ir::Block& block;
  ir::TypeId result;
  ir::FuncId owner;
  bool isFilter = false;
};

/// A global has a variable for each slot, or one for all of them if its address is taken.
struct GlobalStorage {
  llvm::SmallVector<llvm::Constant*, 1> slots; ///< The address of each.
  llvm::Constant* base = nullptr;              ///< The one variable, as a reference, and where each slot is in it.
  llvm::SmallVector<uint32_t, 8> offsets;

  Region region() const { return {Region::Global, /*isAddressed=*/base != nullptr}; }
};

class ModuleEmitter {
public:
  ModuleEmitter(const ir::Module& source, const CompileOptions& options, llvm::Module& target);
  runtime::Metadata emit() &&;

  llvm::Type* typeOf(ir::Slot slot) const;
  SlotKinds slotKinds(ir::TypeId type);
  llvm::SmallVector<llvm::Type*, 2> slotTypes(ir::TypeId type);
  /// The slots of `result`, and then the flag that says whether the function threw.
  llvm::SmallVector<llvm::Type*, 2> resultTypes(ir::TypeId result, bool givesFlag);
  llvm::FunctionType* signature(llvm::ArrayRef<llvm::Type*> params, ir::TypeId result, bool givesFlag);

  /// Declares the function, and sees that it is emitted.
  llvm::Function* function(ir::FuncId id);
  /// What `caller` calls it by: the function itself, or a declaration if it lies in another unit.
  llvm::Function* callee(ir::FuncId id, ir::FuncId caller);
  /// Declares, and sees to, a filter within `owner`.
  llvm::Function* filter(const ir::Block& block, ir::FuncId owner);
  const FilterChain& filterChain();
  /// The code pointer of a closure record's objects.
  llvm::Constant* codeOf(ir::TypeId closure);
  const GlobalStorage& global(ir::GlobalId id);
  llvm::GlobalVariable* freshIdCounter();

  Slots constant(ir::Constant constant);
  llvm::Constant* literal(const std::string& utf8, ir::TypeId type);
  /// A record or a case of a boxed variant, with constant fields.
  llvm::Constant* staticObject(ir::TypeId type, uint32_t caseIndex, ir::ClassId ofClass, llvm::ArrayRef<Slots> fields);
  /// The value of a boxed variant's or a union's case that has no payload.
  llvm::Constant* emptyCase(ir::TypeId type, uint32_t caseIndex);
  /// The case of a boxed variant or a union that the null reference stands for.
  std::optional<uint32_t> nullCase(ir::TypeId type) const;

  /// Its index in `Metadata::reportedOrigins`.
  uint32_t indexOf(ir::Origin where);
  /// Where instrumented code counts.
  llvm::GlobalVariable* counters() const { return counters_; }
  /// Holds the index of the user's innermost call. Null if the code does not track that.
  llvm::GlobalVariable* usersCall() const { return usersCall_; }

  const ir::Module& source;
  const CompileOptions& options;
  llvm::Module& target;
  llvm::LLVMContext& context;
  ir::Layouts layouts;
  const Survey survey;
  const ThrowPaths throwPaths;
  AliasTags aliasTags;
  ClassTables classTables{*this};
  NamedStructs namedStructs{*this};
  std::optional<FocusGate> focusGate;
  std::optional<CountFunctions> countFunctions; ///< For timed code of a counted module.

private:
  runtime::Metadata metadata_;

public:
  Shapes shapes;
  /// Whether live bytes are measured, so that objects must stay reachable for just as long as the IR says.
  bool keepsRetention;

private:
  using Piece = std::pair<uint32_t, llvm::Constant*>; ///< Part of a static object, at an offset.

  llvm::Function* declare(llvm::FunctionType* type, llvm::StringRef name, ir::FuncId owner);
  std::string symbolFor(llvm::StringRef name) const;
  llvm::GlobalVariable* newVariable(llvm::Type* type, const llvm::Twine& name);
  llvm::Constant* assemble(std::vector<Piece> pieces, uint32_t shape, uint64_t bytes, const llvm::Twine& name);
  void emitStart();
  void emitRootTable();

  llvm::TargetLibraryInfoImpl libraryNames_;
  std::map<ir::Origin, uint32_t> originIndices_{{{}, 0}};
  llvm::GlobalVariable* usersCall_ = nullptr;

  const ir::Exports exports_{source};
  std::vector<llvm::Function*> functions_;
  std::map<ir::FuncId, llvm::Function*> imports_;
  std::deque<Body> pending_;
  std::map<ir::GlobalId, GlobalStorage> globals_;
  std::map<std::pair<ir::TypeId, std::string>, llvm::Constant*> literals_;
  std::map<uint32_t, llvm::Constant*> emptyCases_;
  std::optional<FilterChain> filterChain_;
  llvm::GlobalVariable* freshIdCounter_ = nullptr;
  llvm::GlobalVariable* counters_ = nullptr;
};

} // namespace funarg::jit::codegen
