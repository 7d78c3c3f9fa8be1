// What the functions of one module share: declarations, globals, static objects, alias information and counters.
#pragma once

#include "jit/codegen/markers.h"
#include "jit/codegen/shapes.h"
#include "jit/jit.h"

#include <llvm/Analysis/TargetLibraryInfo.h>

#include <unordered_set>

namespace funarg::jit::codegen {

/// An IR value: one LLVM value for each slot of its layout.
using Slots = llvm::SmallVector<llvm::Value*, 2>;

/// A class of memory that no other class overlaps.
struct Region {
  enum Kind : uint8_t { Header, Code, Length, Global, Contents };
  Kind kind;
  uint32_t shape = 0; ///< For `Contents`, with the offset in the object or the element.
  uint32_t offset = 0;

  friend auto operator<=>(Region, Region) = default;
};

class ModuleEmitter {
public:
  ModuleEmitter(const ir::Module& source, const CompileOptions& options, llvm::Module& target);
  runtime::Metadata emit() &&;

  llvm::Type* typeOf(ir::Slot slot) const;
  llvm::SmallVector<llvm::Type*, 2> slotTypes(ir::TypeId type);
  llvm::FunctionType* signature(llvm::ArrayRef<llvm::Type*> params, ir::TypeId result);
  llvm::MDNode* aliasTag(Region region);

  /// Declares the function, and sees that it is emitted.
  llvm::Function* function(ir::FuncId id);
  /// The code pointer of a closure record's objects.
  llvm::Constant* codeOf(ir::TypeId closure);
  /// One variable for each slot.
  llvm::ArrayRef<llvm::GlobalVariable*> global(ir::GlobalId id);
  llvm::GlobalVariable* freshIdCounter();

  Slots constant(ir::Constant constant);
  llvm::Constant* literal(const std::string& utf8, ir::TypeId type);
  /// A record or a case of a boxed variant, with constant fields.
  llvm::Constant* staticObject(ir::TypeId type, uint32_t caseIndex, llvm::ArrayRef<Slots> fields);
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

private:
  runtime::Metadata metadata_;

public:
  Shapes shapes;
  /// Whether live bytes are measured, so that objects must stay reachable for just as long as the IR says.
  bool keepsRetention;

private:
  using Piece = std::pair<uint32_t, llvm::Constant*>; ///< Part of a static object, at an offset.

  void survey(const ir::Stmt& stmt);
  std::string symbolFor(llvm::StringRef name) const;
  llvm::GlobalVariable* newVariable(llvm::Type* type, const llvm::Twine& name);
  llvm::Constant* assemble(std::vector<Piece> pieces, uint32_t shape, uint64_t bytes, const llvm::Twine& name);
  void emitStart();
  void emitRootTable();

  llvm::TargetLibraryInfoImpl libraryNames_;
  std::unordered_map<ir::TypeId, ir::FuncId> boundCode_;
  std::unordered_set<ir::TypeId> testedForNull_;
  std::map<ir::Origin, uint32_t> originIndices_{{{}, 0}};
  llvm::GlobalVariable* usersCall_ = nullptr;

  std::vector<llvm::Function*> functions_;
  std::vector<ir::FuncId> reached_;
  std::map<ir::GlobalId, llvm::SmallVector<llvm::GlobalVariable*, 1>> globals_;
  std::map<std::pair<ir::TypeId, std::string>, llvm::Constant*> literals_;
  std::map<uint32_t, llvm::Constant*> emptyCases_;
  std::map<Region, llvm::MDNode*> aliasTags_;
  llvm::GlobalVariable* freshIdCounter_ = nullptr;
  llvm::GlobalVariable* counters_ = nullptr;
};

} // namespace funarg::jit::codegen
