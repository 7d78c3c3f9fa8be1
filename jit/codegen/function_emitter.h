// Emits one function. Each group of its members below has a file of its own.
#pragma once

#include "ir/visit.h"
#include "jit/codegen/module_emitter.h"

namespace funarg::jit::codegen {

class FunctionEmitter {
public:
  /// `values` has room for each variable of the module.
  FunctionEmitter(ModuleEmitter& module, const Body& body, std::vector<Slots>& values);
  void emit();

private:
  /// A place where paths meet, each bringing a value.
  struct Join {
    llvm::BasicBlock* block = nullptr;
    llvm::SmallVector<llvm::PHINode*, 2> phis;
    size_t cleanupDepth = 0; ///< How many cleanups are still to come after a jump here.
  };
  struct Label {
    const Join* end;
    const Join* nextTurn;
  };
  /// What must be done on any way out of a scope.
  struct Cleanup {
    llvm::Value* stackObject = nullptr;  ///< Is released.
    llvm::Value* previousLink = nullptr; ///< Becomes the head of the filter chain again.
    /// Where an exception goes from within the scope: a handler, or shared code that starts with this cleanup.
    llvm::BasicBlock* unwinding = nullptr;
  };

  // Each of these gives the statement's value, or ends the current block if the statement never completes.
  Slots emit(const ir::Copy& copy);
  Slots emit(const ir::Read& read);
  Slots emit(const ir::Assign& assign);
  Slots emit(const ir::GetGlobal& get);
  Slots emit(const ir::SetGlobal& set);
  Slots emit(const ir::Prim& prim);
  Slots emit(const ir::New& make);
  Slots emit(const ir::GetField& get);
  Slots emit(const ir::SetField& set);
  Slots emit(const ir::Construct& construct);
  Slots emit(const ir::NewArray& make);
  Slots emit(const ir::ArrayOf& make);
  Slots emit(const ir::GetElement& get);
  Slots emit(const ir::SetElement& set);
  Slots emit(const ir::VariableAddress& address);
  Slots emit(const ir::GlobalAddress& address);
  Slots emit(const ir::FieldAddress& address);
  Slots emit(const ir::ElementAddress& address);
  Slots emit(const ir::Load& get);
  Slots emit(const ir::Store& set);
  Slots emit(const ir::Cast& cast);
  Slots emit(const ir::IsInstance& test);
  Slots emit(const ir::Lambda& lambda);
  Slots emit(const ir::OneOf<ir::Suspend, ir::Resume, ir::CopyStart> auto&) {
    llvm_unreachable("only modules with state machines in place of suspensions are compiled");
  }
  Slots emit(const ir::FunctionRef& group);
  Slots emit(const ir::Bind& bind);
  Slots emit(const ir::IfBound& test);
  Slots emit(const ir::Call& call);
  Slots emit(const ir::Apply& apply);
  Slots emit(const ir::Invoke& invoke);
  Slots emit(const ir::If& branch);
  Slots emit(const ir::Match& match);
  Slots emit(const ir::Nested& nested);
  Slots emit(const ir::Loop& loop);
  Slots emit(const ir::For& loop);
  Slots emit(const ir::Try& attempt);
  Slots emit(const ir::Search& search);

  // ---- control.cpp ----
  ir::TypeId typeOf(const ir::Atom& atom) const { return source_.typeOf(atom); }
  ir::TypeId resultType() const { return typeOf(stmt_->result); }
  Slots slotsOf(const ir::Atom& atom);
  Slots slotsOf(llvm::ArrayRef<ir::Atom> atoms);
  llvm::Value* scalarOf(const ir::Atom& atom) { return slotsOf(atom).front(); }
  void bind(ir::VarId var, Slots slots);
  void keepAlive(const ir::Atom& atom);

  bool isReachable() const { return builder_.GetInsertBlock() != nullptr; }
  llvm::BasicBlock* newBlock(const llvm::Twine& name);
  /// Continues in `block`, which goes after those emitted so far.
  void enter(llvm::BasicBlock* block);
  Join newJoin(llvm::ArrayRef<llvm::Type*> types, const llvm::Twine& name);
  void jump(const Join& join, llvm::ArrayRef<llvm::Value*> values);
  /// A jump whose cleanups have been done.
  void branchTo(const Join& join, llvm::ArrayRef<llvm::Value*> values);
  Slots enter(const Join& join);
  /// Yields to `end`, or returns if there is none.
  void emitBlock(const ir::Block& block, const Join* end);
  void emitExit(const ir::Block& block, const Join* end);
  Slots emitBranches(llvm::Value* condition, const ir::Block& then, const ir::Block& otherwise);
  void emitCleanup(const Cleanup& cleanup);
  /// Does all but the outermost `depth`.
  void emitCleanups(size_t depth);
  /// Runs `body` with each integer from `low` up to `high`, and then goes to `end`.
  void emitCountedLoop(llvm::Value* low, llvm::Value* high, const Join& end,
                       llvm::function_ref<void(llvm::Value* counter, const Join& nextTurn)> body);

  template <class... Params, class... Args> void fail(void (*builtin)(Params...), ir::Origin where, Args*... args) {
    emitBuiltin(builder_, builtin, reportedAt(where), args...);
    builder_.CreateUnreachable();
    builder_.ClearInsertionPoint();
  }
  template <class Builtin, class... Args> void failIf(llvm::Value* condition, Builtin builtin, Args*... args) {
    failAtIf(stmt_->where, condition, builtin, args...);
  }
  template <class Builtin, class... Args>
  void failAtIf(ir::Origin where, llvm::Value* condition, Builtin builtin, Args*... args) {
    llvm::BasicBlock *failure = newBlock("fail"), *success = newBlock("ok");
    builder_.CreateCondBr(condition, failure, success, rarely(module_.context));
    enter(failure);
    fail(builtin, where, args...);
    enter(success);
  }

  // ---- calls.cpp ----
  void bindParams(Slots params);
  void emitReturn(Slots values);
  /// A return whose cleanups have been done. `results` end with the flag, if the function gives one.
  void leaveFrame(llvm::ArrayRef<llvm::Value*> results);
  Slots emitCall(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value*> args, bool givesFlag, bool isTail);
  Slots emitIndirectCall(llvm::Value* code, llvm::ArrayRef<llvm::Value*> args, bool givesFlag, bool isTail);

  // ---- exceptions.cpp ----
  SlotKinds capturedSlots(ir::VarId var);
  PackedSlots linkLayout(const ir::Block& filter);
  /// Puts `filter` at the head of the chain, until the cleanup that this adds.
  void linkFilter(const ir::Block& filter);
  void bindFilterParams();
  void emitThrow(const ir::Throw& leave, ir::Origin where);
  /// Code that does the outermost `depth` cleanups, from the inside out, until it meets a handler or returns.
  llvm::BasicBlock* unwindingFrom(size_t depth);
  void unwindIf(llvm::Value* threw);

  // ---- addresses.cpp ----
  bool isInFrame(ir::VarId var) const { return module_.survey.frameVariables.contains(var); }
  PackedSlots variableLayout(ir::VarId var);
  /// A stack object that the IR does not see, and that lasts until the cleanup that this adds.
  llvm::Value* makeFrameObject(const PackedSlots& layout);
  ir::TypeId targetOf(const ir::Atom& address) const;
  /// The statement's address, of slots at `offsets` from `base`, and further by `start` if there is one.
  Slots makeAddress(llvm::Value* base, llvm::ArrayRef<uint32_t> offsets, llvm::Value* start = nullptr);
  Slots slotAddresses(const ir::Atom& address);
  /// Whether no address among a tail call's arguments can lead into this frame.
  bool canDiscardFrame(llvm::ArrayRef<ir::Atom> args);

  // ---- classes.cpp ----
  llvm::Value* emitMembership(llvm::Value* shape, const std::vector<uint32_t>& shapes);

  // ---- reporting.cpp ----
  /// The index of the origin that code from `where` is reported at.
  llvm::Value* reportedAt(ir::Origin where);
  /// Before a call: makes it the user's innermost, if the user wrote it. Gives what `restoreUsersCall` takes after it.
  llvm::Value* noteUsersCall();
  void restoreUsersCall(llvm::Value* outer);
  void enterFocus();
  llvm::Value* headerFor(uint32_t shape, ir::ObjectKind kind);
  void increment(llvm::Value* counter, llvm::Value* amount);
  void count(uint64_t counter, llvm::Value* amount);
  void countAllocation(ir::ObjectKind kind, llvm::Value* bytes);
  void countSequence(ir::TypeId type, llvm::Value* length);

  // ---- objects.cpp ----
  llvm::Value* addressAt(llvm::Value* object, uint32_t offset);
  llvm::LoadInst* load(llvm::Type* type, llvm::Value* address, Region region);
  llvm::StoreInst* store(llvm::Value* value, llvm::Value* address, Region region);
  Slots loadSlots(ir::TypeId type, llvm::Value* base, llvm::ArrayRef<uint32_t> offsets, Region region);
  void storeSlots(llvm::ArrayRef<llvm::Value*> slots, llvm::Value* base, llvm::ArrayRef<uint32_t> offsets,
                  Region region);
  Slots loadField(llvm::Value* object, ir::TypeId type, uint32_t caseIndex, uint32_t field, ir::TypeId fieldType);
  void storeField(llvm::ArrayRef<llvm::Value*> slots, llvm::Value* object, ir::TypeId type, uint32_t caseIndex,
                  uint32_t field);
  Region fieldRegion(ir::TypeId type, uint32_t field, uint32_t caseIndex = 0);
  Region elementRegion(ir::TypeId type);
  /// The position of a field's first slot among those of a tuple or a value record.
  size_t firstSlotOf(ir::TypeId type, uint32_t field);
  llvm::Value* loadShape(llvm::Value* object);
  llvm::Value* isBoundTo(const ir::Atom& function, ir::FuncId code);
  llvm::Value* codeOf(const ir::Atom& function);
  llvm::Value* loadLength(llvm::Value* sequence, ir::TypeId type);
  void storeLength(llvm::Value* sequence, ir::TypeId type, llvm::Value* length);
  llvm::Value* elementAddress(llvm::Value* sequence, ir::TypeId type, llvm::Value* index);
  void checkIndex(const ir::Atom& sequence, const ir::Atom& index);
  llvm::Value* checkedElementAddress(const ir::Atom& sequence, const ir::Atom& index);

  llvm::Value* allocate(uint32_t shape, ir::ObjectKind kind, ir::Placement placement, uint64_t bytes, uint64_t length);
  llvm::Value* makeObject(uint32_t caseIndex, ir::ClassId ofClass, llvm::ArrayRef<ir::Atom> fields,
                          ir::Placement placement);
  llvm::Value* makeArray(ir::ClassId ofClass, llvm::ArrayRef<ir::Atom> elements, ir::Placement placement);
  /// A sequence of the statement's type, full of zeroes.
  llvm::Value* makeSequence(ir::ClassId ofClass, llvm::Value* length);

  /// Branches on the case of `subject`. `targets` has a block for each case, or null for `otherwise`.
  void switchOnCase(const Slots& subject, ir::TypeId type, llvm::ArrayRef<llvm::BasicBlock*> targets,
                    llvm::BasicBlock* otherwise);
  void bindPayload(const Slots& subject, ir::TypeId type, uint32_t caseIndex, llvm::ArrayRef<ir::VarId> params);

  // ---- counting.cpp ----
  /// Writes the header of a new object in a counted module.
  void storeCountedHeader(llvm::Value* object, uint32_t shape, bool isOnHeap);
  void emitCounting(const ir::Prim& prim);

  // ---- primitives.cpp ----
  llvm::Value* emitScalar(const ir::Prim& prim);
  llvm::Value* emitArithmetic(ir::PrimOp op, ir::TypeId type, llvm::Value* left, llvm::Value* right);
  llvm::Value* emitFloatRemainder(llvm::Value* left, llvm::Value* right);
  llvm::Value* emitDivision(bool isRemainder, bool isSigned, llvm::Value* left, llvm::Value* right);
  llvm::Value* emitComparison(ir::PrimOp op, const ir::Atom& left, const ir::Atom& right);
  llvm::Value* emitConversion(const ir::Atom& operand);
  llvm::Value* emitToStr(const ir::Atom& operand);
  llvm::Value* emitJoin(llvm::Value* left, llvm::Value* right);
  llvm::Value* emitOpaque(llvm::Value* value);
  void emitPrint(llvm::ArrayRef<ir::Atom> items);
  /// As the runtime takes it: in 64 bits.
  llvm::Value* widened(const ir::Atom& number);
  llvm::Value* conditionOf(const ir::Atom& boolean) { return builder_.CreateIsNotNull(scalarOf(boolean)); }
  llvm::Value* boolFrom(llvm::Value* condition) { return builder_.CreateZExt(condition, builder_.getInt8Ty()); }

  ModuleEmitter& module_;
  const ir::Module& source_;
  const Body& body_;
  llvm::Function* function_;
  llvm::IRBuilder<> builder_;
  /// For a mutable variable, the addresses of its slots, or the object that holds it if it lives in the frame.
  std::vector<Slots>& values_;
  Slots params_;
  bool givesFlag_;
  bool isGuarded_; ///< Whether a `Try` with a filter may be under way.

  const ir::Stmt* stmt_ = nullptr;      ///< The statement that was begun last.
  Join restart_;                        ///< Where a tail call to this same function goes.
  const Join* sharedReturn_ = nullptr;  ///< Where a return goes in a function that will be split.
  llvm::BasicBlock* rethrow_ = nullptr; ///< Returns with the flag set.
  llvm::DenseMap<uint32_t, Label> labels_;
  std::vector<Cleanup> cleanups_; ///< Those of the open scopes, outermost first.
  unsigned blockDepth_ = 0;
  bool isFailing_ = false; ///< Within a branch that only fails.
};

} // namespace funarg::jit::codegen
