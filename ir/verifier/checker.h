// The verifier's state. Each group of methods below is defined in the file that heads it.
#pragma once

#include "ir/module.h"
#include "ir/verifier/type_checker.h"

#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <unordered_map>
#include <unordered_set>

namespace funarg::ir::verifier {

using llvm::Twine;

[[noreturn]] inline void refuse(const Twine& message) { throw Fault{message.str()}; }

/// Ids may be garbage, so every table is reached through a method such as `variable`, and every type that those
/// return has been checked.
class Verifier {
public:
  explicit Verifier(const Module& module)
      : module_(module), types_(module.types), typeChecker_(module.types), bindings_(module.variables.size()) {}

  // blocks.cpp
  llvm::Error run();

private:
  /// Where a value goes when it leaves a block.
  struct Destination {
    TypeId type;
    bool isResult = false; ///< Whether it is the function's result, with nothing run in between.
  };

  /// What each `check` knows of the statement that it is given a node of.
  struct Context {
    const Stmt& stmt;
    TypeId type;
    bool inTailPosition;

    Destination destination() const { return {type, inTailPosition}; }
  };

  struct Binding {
    bool isBound = false;
    bool inScope = false;
    bool isStaticObject = false;
    bool isShared = false; ///< Whether a lambda captures it, or its address is taken.
    unsigned lambdaDepth = 0;
  };
  struct Label {
    Destination destination;
    bool isLoop;
  };
  /// The innermost function, lambda or filter.
  struct Body {
    TypeId result; ///< None in a filter, which cannot return.
    unsigned lambdaDepth = 0;
    bool isProtected = false; ///< Within a `Try`'s body or filter.
    std::unordered_map<LabelId, Label> openLabels;
    const Block* block = nullptr;
    const char* barsSuspend = nullptr; ///< What the statement is within, if that cannot suspend.
    VarId holder;
    std::unordered_set<int32_t> points;
  };

  // operands.cpp
  const Variable& variable(VarId id);
  TypeId global(GlobalId id);
  FunctionType function(FuncId id);
  const FunctionType& selector(SelectorId id);
  const Class& classWith(ClassId id) const;
  std::string name(VarId id) const;
  std::string name(FuncId id) const;
  std::string name(TypeId id) const;
  void moveTo(SourceLoc where);
  void bind(VarId id, bool mayBeMutable = false);
  TypeId use(VarId id, bool asMutable);
  bool fits(Constant constant) const;
  TypeId operand(const Atom& atom);

  // expectations.cpp
  void expect(TypeId found, TypeId wanted, const Twine& what) const;
  void gives(const Context& context, TypeId type) const;
  void expectCount(size_t found, size_t wanted, const char* what) const;
  void expectAll(const std::vector<Atom>& atoms, const std::vector<TypeId>& wanted, const char* what);
  template <class Kind> const Kind& expectKind(TypeId type, const char* kind) const {
    const Kind* found = types_.as<Kind>(type);
    if (!found) refuse(Twine("expected ") + kind + ", but the type is " + name(type));
    return *found;
  }
  /// Checks that a value of `type` can stand for `code` with its first `fixedCount` parameters given.
  void expectSignature(TypeId type, FuncId code, size_t fixedCount);
  void expectNoAddress(TypeId type, const Twine& what) const;
  TypeId firstParameter(FuncId code, const char* role);
  TypeId closureOf(FuncId code);
  TypeId field(TypeId aggregate, uint32_t index) const;
  const Case& caseOf(const VariantType& variant, uint32_t index) const;
  TypeId element(TypeId sequence, bool isWritten) const;

  // blocks.cpp
  void checkFunction(FuncId id);
  void checkEntry();
  void checkBody(const Block& block, const FunctionType& signature);
  void checkBlock(const Block& block, Destination yields, const std::vector<TypeId>& params = {});
  const Label& label(LabelId id) const;
  Destination destinationOf(const Exit& exit, Destination yields) const;
  void checkExit(const Exit& exit, Destination yields);
  void checkLabelled(LabelId id, Label label, const Block& block, const std::vector<TypeId>& params = {});

  // statements.cpp
  void checkStmt(const Context& context);
  void check(const Copy& node, const Context& context);
  void check(const Read& node, const Context& context);
  void check(const GetGlobal& node, const Context& context);
  void checkStore(const Atom& value, TypeId place, const Context& context);
  void check(const Assign& node, const Context& context);
  void check(const SetGlobal& node, const Context& context);
  void check(const Prim& node, const Context& context);
  void check(const New& node, const Context& context);
  void check(const GetField& node, const Context& context);
  void expectAssignable(const Atom& object) const;
  void check(const SetField& node, const Context& context);
  void check(const Construct& node, const Context& context);
  void check(const NewArray& node, const Context& context);
  void check(const ArrayOf& node, const Context& context);
  void check(const GetElement& node, const Context& context);
  void check(const SetElement& node, const Context& context);
  void check(const Lambda& node, const Context& context);
  void check(const FunctionRef& node, const Context& context);
  void check(const Bind& node, const Context& context);
  void check(const IfBound& node, const Context& context);
  void checkCall(const FunctionType& callee, const std::vector<Atom>& args, const Context& context);
  void check(const Call& node, const Context& context);
  void check(const Apply& node, const Context& context);
  void check(const If& node, const Context& context);
  void check(const Match& node, const Context& context);
  void check(const Nested& node, const Context& context);
  void check(const Loop& node, const Context& context);
  void check(const For& node, const Context& context);
  void check(const Try& node, const Context& context);
  void check(const Search& node, const Context& context);

  // addresses.cpp
  TypeId targetOf(TypeId address) const { return expectKind<AddressType>(address, "an address").target; }
  void givesAddressOf(const Context& context, TypeId target) const;
  void check(const VariableAddress& node, const Context& context);
  void check(const GlobalAddress& node, const Context& context);
  void check(const FieldAddress& node, const Context& context);
  void check(const ElementAddress& node, const Context& context);
  void check(const Load& node, const Context& context);
  void check(const Store& node, const Context& context);

  // classes.cpp
  void checkClass(ClassId id);
  void checkInstance(TypeId type, ClassId id);
  void expectObject(TypeId type) const;
  void check(const Cast& node, const Context& context);
  void check(const IsInstance& node, const Context& context);
  void check(const Invoke& node, const Context& context);

  // suspensions.cpp
  TypeId expectHolder(TypeId type) const;
  void checkHolderVariable(VarId holder);
  void checkPoint(int32_t point, const Stmt& stmt);
  void check(const Suspend& node, const Context& context);
  void check(const Resume& node, const Context& context);
  void check(const CopyStart& node, const Context& context);

  const Module& module_;
  const TypeTable& types_;
  TypeChecker typeChecker_;
  std::vector<Binding> bindings_;
  std::unordered_map<TypeId, FuncId> codeOfClosure_;
  std::unordered_set<TypeId> ownedHolders_;

  const Function* current_ = nullptr;
  std::unordered_set<LabelId> definedLabels_; ///< In `current_`.
  Body body_;
  SourceLoc where_;
};

} // namespace funarg::ir::verifier
