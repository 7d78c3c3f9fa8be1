// Lowers the typed tree to IR, from the entry point outwards, with one function for each instantiation that is used.
// IR blocks are the source's scopes, so that closure conversion sees what the C# compiler's does.
// Each group of methods below is defined in the file that heads it.
#pragma once

#include "frontend/csharp/binding/binder.h"
#include "frontend/csharp/lowering/emitter.h"
#include "frontend/csharp/lowering/representation.h"

#include <deque>
#include <unordered_map>

namespace funarg::frontend::csharp {

/// Somewhere that can be read and assigned, with its parts already evaluated.
struct Place {
  enum Kind : uint8_t { Unresolved, Variable, Global, Field, Element } kind = Unresolved;
  ir::TypeId type;
  uint32_t index = 0;                         ///< Of the IR's variable, the global or the field.
  Atoms parts;                                ///< The object, or the array and the index.
  const csharp::Variable* variable = nullptr; ///< While it is unresolved, since it may not be declared yet.
  bool isAlias = false;                       ///< Reached through a `ref` parameter.
};

/// For each parameter, the place that it stands for, if it is passed neither by value nor as a copy.
using Aliases = std::vector<std::optional<Place>>;

/// One entry to a scope.
struct ScopeState {
  const Scope* scope;
  OpenBlock* block;
  struct Frame* frame;
  ScopeState* outer;
  std::unordered_map<const Variable*, Place> variables;
  std::map<FunctionUse, ir::VarId> functions;
  /// The local functions that adapt those to the signatures of delegate types.
  std::map<std::pair<FunctionUse, ir::TypeId>, ir::VarId> adapters;
  bool hasRun = false;          ///< Whether its local functions have been started on.
  std::vector<ir::Stmt> run;    ///< They wait here until all are lowered.
  std::optional<size_t> runEnd; ///< Their end in the block, from then on.
};

/// An object whose constructor has so far only stored into its fields, so that it need not exist yet.
struct Creation {
  const Type* type;
  Atoms fields;
  OpenBlock* block = nullptr;
  std::optional<Atom> object;
};

/// One function, lambda or helper that is being lowered.
struct Frame {
  const Function* function = nullptr;
  Substitution substitution;
  std::string cacheOwner;
  bool isInGenericLocalFunction = false;
  const Type* result = nullptr;           ///< As it is represented.
  std::vector<const Variable*> copiedOut; ///< The parameters whose values go back with the result.
  std::optional<Creation> creation;
  std::unordered_map<const Variable*, Atom> temporaries;
  std::unordered_map<const Label*, ir::LabelId> labels;
};

class Lowerer : Emitter {
public:
  Lowerer(Binder& binder, Variance& variance);

  // instances.cpp
  ir::Module lowerProgram(Function& entry) &&;

private:
  using Body = std::function<Atom(const Atoms&)>;
  /// Tells instances apart: a function with the shapes of its aliases, or a helper with the types that it is for.
  struct InstanceKey {
    std::string name;
    FunctionUse use;
    Types types;
    std::vector<uint32_t> shapes;
    friend auto operator<=>(const InstanceKey&, const InstanceKey&) = default;
  };
  struct Job {
    SourceLoc requestedAt;
    std::function<void()> run;
  };
  struct Chain {
    ir::TypeId record;
    ir::FuncId invoker;
  };

  const Type* closed(const Type* type);
  FunctionUse closed(FunctionUse use);
  ir::TypeId typeOf(const Type* type) { return representation_.typeOf(type); }
  Atom zero(const Type* type) { return Atom::zero(typeOf(type)); }
  /// The origin of a part of the function that is being lowered.
  ir::Origin originOf(const void* part, SourceLoc position) { return origins_.of(part, position, where.author); }
  /// What a constructor does on behalf of the `new` that called it is reported there, as the library's work is.
  ir::Origin atCaller() const { return {{}, where.id, ir::Author::Library}; }

  // instances.cpp
  void countInstantiation(const FunctionUse& use);
  ir::FuncId instance(const InstanceKey& key, ir::Function header, std::function<ir::Block()> lower);
  ir::FuncId functionFor(const FunctionUse& use, const Aliases& aliases = {}, bool creates = false);
  ir::FuncId helper(const InstanceKey& key, const ir::FunctionType& type, const Body& body);
  ir::Block helperBody(const std::vector<ir::TypeId>& params, const Body& body);
  /// Calls a helper that `body` defines once for each name and type.
  Atom callHelper(const std::string& name, const Type* type, const Type* result, Atoms args, const Body& body);
  Atom callLibrary(const std::string& owner, const std::string& name, Atoms args, Types typeArguments = {});
  void finishJobs();
  void bind(Function& function);
  void initializeClass(const Type* type, bool forField);
  std::vector<uint32_t> shapesOf(const Aliases& aliases);

  // bodies.cpp
  Signature signatureOf(const FunctionUse& use, const Aliases& aliases = {});
  /// `signature` lists the parameters that are not aliases, as they are represented.
  ir::Block lowerBody(Frame frame, ScopeState* outer, const Signature& signature, const Aliases& aliases = {});
  void bindParameters(const Signature& signature, const Aliases& aliases);
  Frame memberFrame(const FunctionUse& use);
  Frame nestedFrame(const Function& function, const Frame& outer, const Types& typeArguments = {});
  void returnWith(Atom value);
  bool capturesThisInConstructors(const Type* type);
  Atom createdObject();
  Atom* unmadeField(const FieldAccess& access);
  ir::VarId localFunction(const FunctionUse& use);
  void startRun(ScopeState& state);
  static void joinRun(ScopeState& state, ir::Stmt function);
  void finishRun(ScopeState& state);
  const Type* standInFor(const TypeParameter& parameter);
  ir::VarId nameFor(const FunctionUse& use);
  ir::Stmt lowerLocalFunction(ir::VarId name, const FunctionUse& use, const Aliases& aliases = {});

  // places.cpp
  Atom inScope(const Scope* scope, Fill fill);
  ScopeState& stateOf(const Scope* scope);
  ir::VarId newVariable(const Variable& variable, bool isMutable);
  Place& storageOf(const Variable& variable);
  Place placeOf(const Expr& expr);
  Place fieldPlace(std::optional<Atom> object, const Field& field, const Type* owner);
  Atom load(const Place& place);
  void store(const Place& place, Atom value);
  void assign(const Variable& variable, Atom value);

  // statements.cpp
  void lower(const Stmt& stmt);
  void lower(const If& node);
  void lowerLabelled(const Stmt& stmt, const Label* label);
  ir::Block blockFor(const Stmt* stmt, const Label* label = nullptr);
  void lower(const Loop& loop);
  ir::LabelId labelFor(const Label* label);

  // expressions.cpp
  Atom lower(const Expr& expr);
  Atoms lower(const Exprs& exprs);
  void discard(const Expr& expr);
  void discardDelegate(const Expr& expr);
  Atom lower(const Literal& node, const Type* type);
  Atom lower(const Conversion& node, const Type* type);
  Atom lower(const Assignment& node);
  Atom lower(const Operation& node, const Type* type);
  Atom lower(const NewArray& node, const Type* type);
  Atom lower(const Concatenation& node);
  Atom concatenateAll(Atoms strings);
  Atom lower(const Sequence& node, bool isDiscarded);
  Atom accessProperty(const PropertyAccess& access, const Expr* value);
  Atom uncounted(Fill allocate);

  // calls.cpp
  struct Passed {
    Atom value;
    std::optional<Place> place;
    const Expr* expr;
  };
  Atom lower(const Call& node);
  Atom blankObject(const Type* type);
  Atom lower(const Invoke& node);
  std::vector<Passed> evaluateArguments(const Exprs& arguments, const std::vector<Parameter>& parameters);
  Aliases chooseAliases(const Function& callee, const std::vector<Passed>& passed);
  Atom pass(const std::vector<Passed>& passed, const std::vector<Parameter>& parameters, const Aliases& aliases,
            Atoms args, llvm::function_ref<Atom(Atoms)> call);
  /// `args` starts with the receiver, if there is one.
  Atom callFunction(const FunctionUse& use, Atoms args);
  Atom callInPlace(const FunctionUse& use, const Aliases& aliases, Atoms args);
  void refuseObservableCopies();
  void refuseCoincidingCopies(const std::vector<Passed>& passed);
  bool mayReach(const Function& callee, const Expr& place) const;

  // delegates.cpp
  Atom asFunction(Atom delegate);
  Atom asDelegate(Atom function, const Type* type);
  Atom apply(Atom function, Atoms args);
  Atom invoke(Atom delegate, const Type* type, Atoms args);
  /// Passes on arguments that follow the signature `from` to a function that has the signature `to`.
  Atom adapt(const Signature& from, const Signature& to, Atoms args, llvm::function_ref<Atom(Atoms)> call);
  Atom functionValue(const Closure& node, const Type* type);
  Atom functionValue(const MethodValue& node, const Type* type);
  Atom localFunctionValue(const MethodValue& node, const Type* type);
  ir::CacheTraits cachingOf(const MethodValue& node, const Type* type);
  Chain chainFor(const Type* type);
  Atom chainField(Atom delegate, const Type* type, uint32_t field);
  Atom combine(const std::string& how, const Type* type, const Atoms& args);

  // objects.cpp
  using Handler = llvm::function_ref<Atom(const Type*, Atom)>;
  Atom isNull(Atom value, const Type* type);
  /// Gives `then` the value, with the type that is under a nullable one.
  Atom unlessNull(Atom value, const Type* type, const Type* result, Handler then, Fill otherwise);
  Atom convert(Atom value, const Type* from, const Type* to);
  Atom toObject(Atom value, const Type* type);
  Atom fromObject(Atom object, const Type* type);
  Atom unbox(Atom object, const Type* type, Fill otherwise);
  Atom hasType(Atom value, const Type* from, const Type* wanted);
  bool isInstanceOf(const Type* known, const Type* wanted);
  void requireExactType(const Type* stored);
  ir::Arm armFor(uint32_t index, Handler then);
  Atom ifHolds(Atom object, const Type* type, const Type* result, Handler then, Fill otherwise);
  /// Gives `then` the object as its own type. Only for the body of a helper, which is made again if `object` grows.
  Atom dispatch(Atom object, const Type* result, Handler then, Fill ifNull);
  /// `dispatch` for an `object`, and `unlessNull` for anything else.
  Atom asActualType(Atom value, const Type* type, const Type* result, Handler then, Fill ifNull);

  // intrinsics.cpp
  Atom intrinsic(const FunctionUse& use, const Atoms& args);
  Atom genericIntrinsic(const std::string& name, const Type* type, const Atoms& args);
  Atom integerIn(Atom object);
  Atom create(const Type* type);
  Atom typeObjectOf(Atom value, const Type* type);

  // value_operations.cpp
  std::optional<FunctionUse> findMethod(const Type* type, const std::string& name, const Types& parameters);
  Types partTypesOf(const Type* type);
  Atom same(Atom a, Atom b, const Type* type);
  Atom equal(Atom a, Atom b, const Type* type);
  Atom equalNotNull(Atom a, Atom b, const Type* type);
  Atom hash(Atom value, const Type* type);
  Atom hashNotNull(Atom value, const Type* type);
  Atom compare(Atom a, Atom b, const Type* type);
  Atom compareNotNull(Atom a, Atom b, const Type* type);
  Atom show(Atom value, const Type* type);
  Atom showNotNull(Atom value, const Type* type);
  Atom showEnum(Atom value, const Type* type, bool asFlags);
  /// `args` is the value, and then its format if it has one.
  Atom appendValue(const Atoms& args, const Type* type);

  Binder& binder_;
  Program& program_;
  Variance& variance_;
  SourceLoc blame_; ///< The nearest position in the user's file, even while the library is lowered.
  Origins origins_;
  Representation representation_;
  Frame* frame_ = nullptr;
  ScopeState* scope_ = nullptr;
  size_t lambdaCount_ = 0;
  size_t instantiations_ = 0;

  std::map<InstanceKey, ir::FuncId> instances_;
  std::map<InstanceKey, ir::VarId> inPlace_; ///< The functions that are being lowered at their call.
  size_t inPlaceCount_ = 0;
  std::deque<Job> jobs_;
  bool hasDispatched_ = false;
  std::vector<Job> dispatchers_;
  std::map<const Type*, ir::GlobalId> initializedFlags_; ///< None for a class that is initialised at the start.
  std::vector<ir::FuncId> eagerInitializers_;
  std::vector<const Function*> overrides_; ///< The user's methods that the library and formatting may call.
  std::map<const Type*, Chain> chains_;
  std::multimap<const Type*, const Function*> delegateTargets_;
  std::vector<std::pair<const Type*, const Expr*>> copiedForDelegates_;
};

} // namespace funarg::frontend::csharp
