#include "ir/verifier.h"

#include "ir/layout.h"
#include "ir/printer.h"
#include "ir/source.h"
#include "ir/traverse.h"
#include "ir/verifier/prim_types.h"
#include "ir/verifier/type_checker.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/MathExtras.h>

#include <unordered_set>
#include <utility>

namespace funarg::ir {
namespace {

using llvm::Twine;
using verifier::Fault;

[[noreturn]] void refuse(const Twine& message) { throw Fault{message.str()}; }

bool isLocalFunction(const Stmt& stmt) {
  const auto* lambda = stmt.as<Lambda>();
  return lambda && lambda->syntax == LambdaSyntax::LocalFunction;
}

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

/// Ids may be garbage, so every table is reached through `variable`, `function` or `global`, and every type that
/// those return has been checked.
class Verifier {
public:
  explicit Verifier(const Module& module)
      : module_(module), types_(module.types), typeChecker_(module.types), bindings_(module.variables.size()) {}

  llvm::Error run() {
    try {
      for (const GlobalId id : module_.globals.ids()) global(id);
      for (const FuncId id : module_.functions.ids()) checkFunction(id);
      if (module_.entry) checkEntry();
    } catch (const Fault& fault) {
      const std::string place = current_ ? " (in `" + current_->name + "`)" : "";
      return llvm::make_error<Diagnostic>(where_, fault.message + place);
    }
    return llvm::Error::success();
  }

private:
  struct Binding {
    bool isBound = false;
    bool inScope = false;
    bool isStaticObject = false;
  };
  struct Label {
    Destination destination;
    bool isLoop;
  };
  /// The innermost function or lambda.
  struct Body {
    TypeId result;
    std::unordered_map<LabelId, Label> openLabels;
  };

  // ---- Ids and operands ----

  const Variable& variable(VarId id) {
    if (id.index >= module_.variables.size()) refuse("a variable is used that does not exist");
    typeChecker_.check(module_.variables[id].type);
    return module_.variables[id];
  }

  TypeId global(GlobalId id) {
    if (id.index >= module_.globals.size()) refuse("a global is used that does not exist");
    return typeChecker_.check(module_.globals[id].type);
  }

  FunctionType function(FuncId id) {
    if (id.index >= module_.functions.size()) refuse("a function is used that does not exist");
    FunctionType signature{.result = typeChecker_.check(module_.functions[id].result)};
    for (const VarId param : module_.functions[id].body.params) signature.params.push_back(variable(param).type);
    return signature;
  }

  std::string name(VarId id) const {
    const std::string& given = module_.variables[id].name;
    return given.empty() ? "temporary " + std::to_string(id.index) : "`" + given + "`";
  }
  std::string name(FuncId id) const { return "`" + module_.functions[id].name + "`"; }
  std::string name(TypeId id) const { return print(types_, id); }

  void moveTo(SourceLoc where) {
    if (where) where_ = where;
  }

  void bind(VarId id, bool mayBeMutable = false) {
    if (variable(id).isMutable && !mayBeMutable) refuse(name(id) + " is mutable, so only a copy may bind it");
    if (bindings_[id.index].isBound) refuse(name(id) + " is bound twice");
    bindings_[id.index].isBound = bindings_[id.index].inScope = true;
  }

  TypeId use(VarId id, bool asMutable) {
    const Variable& used = variable(id);
    if (!bindings_[id.index].inScope) refuse(name(id) + " is not in scope");
    if (used.isMutable && !asMutable) refuse(name(id) + " is mutable, so it must be read before it is an operand");
    if (!used.isMutable && asMutable) refuse(name(id) + " is not mutable, so it cannot be read or assigned as one");
    return used.type;
  }

  bool fits(Constant constant) const {
    const auto [type, bits] = constant;
    if (type == boolType) return llvm::isUInt<1>(bits);
    if (type == byteType) return llvm::isUInt<8>(bits);
    if (type == charType) return llvm::isUInt<16>(bits);
    if (type == int32Type) return llvm::isInt<32>(bits);
    if (type == strType || type == textType) return bits >= 0 && bits <= std::ssize(module_.strings);
    return bits == 0 || isNumber(type);
  }

  TypeId operand(const Atom& atom) {
    if (atom.var()) return use(atom.var(), false);
    const Constant constant = *atom.constant();
    typeChecker_.check(constant.type);
    if (!fits(constant)) refuse(Twine(constant.bits) + " is no constant of type " + name(constant.type));
    return constant.type;
  }

  // ---- Expectations ----

  void expect(TypeId found, TypeId wanted, const Twine& what) const {
    if (found != wanted) refuse(what + " has type " + name(found) + ", but must have type " + name(wanted));
  }

  void gives(const Context& context, TypeId type) const { expect(context.type, type, "the statement's variable"); }

  void expectCount(size_t found, size_t wanted, const char* what) const {
    if (found != wanted)
      refuse("expected " + Twine(wanted) + " " + what + (wanted == 1 ? "" : "s") + ", but found " + Twine(found));
  }

  void expectAll(const std::vector<Atom>& atoms, const std::vector<TypeId>& wanted, const char* what) {
    expectCount(atoms.size(), wanted.size(), what);
    for (size_t index = 0; index < atoms.size(); ++index)
      expect(operand(atoms[index]), wanted[index], Twine(what) + " " + Twine(index + 1));
  }

  template <class Kind> const Kind& expectKind(TypeId type, const char* kind) const {
    const Kind* found = types_.as<Kind>(type);
    if (!found) refuse(Twine("expected ") + kind + ", but the type is " + name(type));
    return *found;
  }

  /// Checks that a value of `type` can stand for `code` with its first `fixedCount` parameters given.
  void expectSignature(TypeId type, FuncId code, size_t fixedCount) {
    const FunctionType& wanted = expectKind<FunctionType>(type, "a function");
    const FunctionType found = function(code);
    if (found.result != wanted.result ||
        !std::ranges::equal(std::span(found.params).subspan(fixedCount), wanted.params))
      refuse("the parameters and result of " + name(code) + " do not fit the type " + name(type));
  }

  TypeId firstParameter(FuncId code, const char* role) {
    const FunctionType signature = function(code);
    if (signature.params.empty()) refuse(name(code) + " has no parameter to take its " + role);
    return signature.params.front();
  }

  TypeId closureOf(FuncId code) {
    const TypeId type = firstParameter(code, "closure");
    const auto* record = types_.as<RecordType>(type);
    if (!record || !record->holdsCode())
      refuse("the first parameter of " + name(code) + " must be a closure record, but has type " + name(type));
    return type;
  }

  TypeId field(TypeId aggregate, uint32_t index) const {
    const auto* tuple = types_.as<TupleType>(aggregate);
    const size_t count =
        tuple ? tuple->elements.size() : expectKind<RecordType>(aggregate, "a record or a tuple").fields.size();
    if (index >= count) refuse(name(aggregate) + " has no field " + Twine(index));
    return types_.fieldType(aggregate, index);
  }

  const Case& caseOf(const VariantType& variant, uint32_t index) const {
    if (index >= variant.cases.size()) refuse("`" + variant.name + "` has no case " + Twine(index));
    return variant.cases[index];
  }

  TypeId element(TypeId sequence, bool isWritten) const {
    if (!types_.elementType(sequence)) refuse("expected an array, but the type is " + name(sequence));
    if (isWritten && sequence == strType) refuse("the bytes of a str cannot be written");
    return types_.elementType(sequence);
  }

  // ---- Functions and blocks ----

  void checkFunction(FuncId id) {
    current_ = &module_.functions[id];
    where_ = current_->where;
    definedLabels_.clear();
    checkBody(current_->body, function(id));
  }

  void checkEntry() {
    current_ = nullptr;
    where_ = {};
    const FunctionType signature = function(module_.entry);
    where_ = module_.functions[module_.entry].where;
    if (!signature.params.empty() || (signature.result != unitType && signature.result != int32Type))
      refuse("the entry function must take nothing, and give () or an int32");
  }

  void checkBody(const Block& block, const FunctionType& signature) {
    Body outer = std::exchange(body_, {signature.result});
    checkBlock(block, {signature.result, true}, signature.params);
    body_ = std::move(outer);
  }

  void checkBlock(const Block& block, Destination yields, const std::vector<TypeId>& params = {}) {
    const SourceLoc outer = where_;
    moveTo(block.where);
    expectCount(block.params.size(), params.size(), "parameter");
    for (size_t index = 0; index < params.size(); ++index) {
      bind(block.params[index]);
      expect(variable(block.params[index]).type, params[index], "parameter " + Twine(index + 1));
    }

    const Atom* passedOn = operandOf(block.exit);
    const VarId returned = passedOn && destinationOf(block.exit, yields).isResult ? passedOn->var() : VarId{};
    for (auto stmt = block.stmts.begin(); stmt != block.stmts.end(); ++stmt) {
      moveTo(stmt->where);
      if (stmt == block.stmts.begin() || !isLocalFunction(stmt[-1]))
        for (auto member = stmt; member != block.stmts.end() && isLocalFunction(*member); ++member)
          bind(member->result);
      checkStmt({*stmt, variable(stmt->result).type, stmt + 1 == block.stmts.end() && stmt->result == returned});
      if (!isLocalFunction(*stmt)) bind(stmt->result, stmt->as<Copy>());
    }
    checkExit(block.exit, yields);

    for (const VarId param : block.params) bindings_[param.index].inScope = false;
    for (const Stmt& stmt : block.stmts) bindings_[stmt.result.index].inScope = false;
    where_ = outer;
  }

  const Label& label(LabelId id) const {
    const auto found = body_.openLabels.find(id);
    if (found == body_.openLabels.end()) refuse("a jump names no enclosing label of its function");
    return found->second;
  }

  Destination destinationOf(const Exit& exit, Destination yields) const {
    if (std::holds_alternative<Yield>(exit)) return yields;
    if (const auto* jump = std::get_if<Break>(&exit)) return label(jump->label).destination;
    return {body_.result, std::holds_alternative<Return>(exit)};
  }

  void checkExit(const Exit& exit, Destination yields) {
    if (const auto* fail = std::get_if<Fail>(&exit)) {
      moveTo(fail->where);
      if (const TypeId type = operand(fail->message); type != textType) expect(type, strType, "the message");
    } else if (const auto* jump = std::get_if<Continue>(&exit)) {
      if (!label(jump->label).isLoop) refuse("`continue` names a block that is no loop");
    } else if (const Atom* value = operandOf(exit)) {
      expect(operand(*value), destinationOf(exit, yields).type, "the value that leaves the block");
    }
  }

  void checkLabelled(LabelId id, Label label, const Block& block, const std::vector<TypeId>& params = {}) {
    if (id) {
      if (id.index >= module_.labelCount) refuse("a label is used that does not exist");
      if (!definedLabels_.insert(id).second) refuse("a label is defined twice");
      body_.openLabels.emplace(id, label);
    }
    checkBlock(block, label.isLoop ? Destination{unitType} : label.destination, params);
    body_.openLabels.erase(id);
  }

  // ---- Statements ----

  void checkStmt(const Context& context) {
    const Stmt& stmt = context.stmt;
    std::visit([&](const auto& node) { check(node, context); }, stmt.op);
    if (isTailCall(stmt.op) && !context.inTailPosition) refuse("this call is marked as a tail call, but is not one");

    const Placement* placement = placementOf(stmt.op);
    if (!placement || *placement == Placement::Heap) return;
    if (!allocatedKind(module_, stmt)) refuse("this value is never allocated, so it cannot be given a placement");
    if (*placement == Placement::Stack) return;
    if (stmt.as<ArrayOf>()) refuse("an array cannot be static");
    forEachUse(stmt.op, [&](VarId var) { refuse("a static object can hold only constants, not " + name(var)); });
    bindings_[stmt.result.index].isStaticObject = true;
  }

  void check(const Copy& node, const Context& context) { gives(context, operand(node.value)); }
  void check(const Read& node, const Context& context) { gives(context, use(node.var, true)); }
  void check(const GetGlobal& node, const Context& context) { gives(context, global(node.global)); }

  void checkStore(const Atom& value, TypeId place, const Context& context) {
    expect(operand(value), place, "the assigned value");
    gives(context, unitType);
  }

  void check(const Assign& node, const Context& context) { checkStore(node.value, use(node.var, true), context); }
  void check(const SetGlobal& node, const Context& context) { checkStore(node.value, global(node.global), context); }

  void check(const Prim& node, const Context& context) {
    llvm::SmallVector<TypeId, 4> operands;
    for (const Atom& arg : node.args) operands.push_back(operand(arg));
    verifier::checkPrim(types_, node.op, operands, context.type);
  }

  void check(const New& node, const Context& context) {
    if (!types_.as<TupleType>(context.type)) expectKind<RecordType>(context.type, "a record or a tuple");
    expectAll(node.fields, types_.components(context.type), "field");
  }

  void check(const GetField& node, const Context& context) { gives(context, field(operand(node.object), node.field)); }

  void check(const SetField& node, const Context& context) {
    const TypeId type = operand(node.object);
    checkStore(node.value, field(type, node.field), context);
    if (!types_.isReference(type)) refuse(name(type) + " is a value, so its fields cannot be assigned");
    if (node.object.var() && bindings_[node.object.var().index].isStaticObject)
      refuse("the fields of a static object cannot be assigned");
  }

  void check(const Construct& node, const Context& context) {
    expectAll(node.payload, caseOf(expectKind<VariantType>(context.type, "a variant"), node.caseIndex).payload,
              "value");
  }

  void check(const NewArray& node, const Context& context) {
    expect(operand(node.length), intType, "the length");
    const TypeId wanted = element(context.type, true);
    expect(operand(node.fill), wanted, "the element");
  }

  void check(const ArrayOf& node, const Context& context) {
    expectAll(node.elements, std::vector(node.elements.size(), element(context.type, true)), "element");
  }

  void check(const GetElement& node, const Context& context) {
    gives(context, element(operand(node.sequence), false));
    expect(operand(node.index), intType, "the index");
  }

  void check(const SetElement& node, const Context& context) {
    checkStore(node.value, element(operand(node.sequence), true), context);
    expect(operand(node.index), intType, "the index");
  }

  void check(const Lambda& node, const Context& context) {
    operand(node.identity);
    checkBody(node.body, expectKind<FunctionType>(context.type, "a function"));
  }

  void check(const FunctionRef& node, const Context& context) {
    if (node.receiver) {
      const TypeId wanted = firstParameter(node.function, "receiver");
      expect(operand(*node.receiver), wanted, "the receiver");
    }
    expectSignature(context.type, node.function, node.receiver ? 1 : 0);
  }

  void check(const Bind& node, const Context& context) {
    const TypeId closure = closureOf(node.code);
    expect(operand(node.closure), closure, "the closure record");
    expectSignature(context.type, node.code, 1);
    const FuncId earlier = codeOfClosure_.try_emplace(closure, node.code).first->second;
    if (earlier != node.code) refuse(name(closure) + " is bound to both " + name(earlier) + " and " + name(node.code));
  }

  void check(const IfBound& node, const Context& context) {
    expectKind<FunctionType>(operand(node.function), "a function");
    checkBlock(node.then, context.destination(), {closureOf(node.code)});
    checkBlock(node.otherwise, context.destination());
  }

  void checkCall(const FunctionType& callee, const std::vector<Atom>& args, const Context& context) {
    expectAll(args, callee.params, "argument");
    gives(context, callee.result);
  }

  void check(const Call& node, const Context& context) { checkCall(function(node.callee), node.args, context); }

  void check(const Apply& node, const Context& context) {
    checkCall(expectKind<FunctionType>(operand(node.callee), "a function"), node.args, context);
  }

  void check(const If& node, const Context& context) {
    expect(operand(node.condition), boolType, "the condition");
    checkBlock(node.then, context.destination());
    checkBlock(node.otherwise, context.destination());
  }

  void check(const Match& node, const Context& context) {
    const VariantType& variant = expectKind<VariantType>(operand(node.subject), "a variant");
    std::unordered_set<uint32_t> covered;
    for (const Arm& arm : node.arms) {
      if (!arm.caseIndex) {
        if (&arm != &node.arms.back()) refuse("only the last arm may take the remaining cases");
        return checkBlock(arm.body, context.destination());
      }
      const Case& taken = caseOf(variant, *arm.caseIndex);
      if (!covered.insert(*arm.caseIndex).second) refuse("two arms take the case `" + taken.name + "`");
      checkBlock(arm.body, context.destination(), taken.payload);
    }
    for (uint32_t index = 0; index < variant.cases.size(); ++index)
      if (!covered.contains(index)) refuse("no arm takes the case `" + variant.cases[index].name + "`");
  }

  void check(const Nested& node, const Context& context) {
    checkLabelled(node.label, {context.destination(), false}, node.body);
  }

  void check(const Loop& node, const Context& context) {
    checkLabelled(node.label, {context.destination(), true}, node.body);
  }

  void check(const For& node, const Context& context) {
    expectAll({node.low, node.high}, {intType, intType}, "bound");
    gives(context, unitType);
    checkLabelled(node.label, {{unitType}, true}, node.body, {intType});
  }

  const Module& module_;
  const TypeTable& types_;
  verifier::TypeChecker typeChecker_;
  std::vector<Binding> bindings_;
  std::unordered_map<TypeId, FuncId> codeOfClosure_;

  const Function* current_ = nullptr;
  std::unordered_set<LabelId> definedLabels_; ///< In `current_`.
  Body body_;
  SourceLoc where_;
};

} // namespace

llvm::Error verify(const Module& module) { return Verifier(module).run(); }

const Stmt* findUnconverted(const Module& module) {
  const Stmt* found = nullptr;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      const auto* prim = stmt.as<Prim>();
      const bool isUnconverted =
          stmt.as<Lambda>() || stmt.as<FunctionRef>() || (prim && prim->op == PrimOp::SameFunction);
      if (isUnconverted && !found) found = &stmt;
    });
  return found;
}

} // namespace funarg::ir
