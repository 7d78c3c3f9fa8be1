// Lowers the expressions that become one operation.
#include "frontend/lam/lowering.h"
#include "frontend/scanner.h"
#include "ir/traverse.h"

#include <set>

namespace funarg::frontend::lam {

using ir::Atom;

ir::VarId BodyLowering::emit(ir::TypeId type, ir::Op op, Origin where) {
  const ir::VarId result = module_.newVariable(type);
  open_->block.stmts.push_back({result, std::move(op), where});
  return result;
}

Atom BodyLowering::lower(const Expr& expr) {
  const Atom identity = expr.marks && expr.marks->identity ? lower(*expr.marks->identity) : Atom();
  const size_t count = open_->block.stmts.size();
  const Atom value = std::visit([&](const auto& node) { return visit(expr, node); }, expr.node);
  if (expr.marks) applyMarks(expr, statementOf(value, count), identity);
  return value;
}

std::vector<Atom> BodyLowering::lowerAll(const std::vector<Expr*>& exprs) {
  std::vector<Atom> atoms;
  for (const Expr* expr : exprs) atoms.push_back(lower(*expr));
  return atoms;
}

ir::Stmt* BodyLowering::statementOf(Atom value, size_t count) {
  std::vector<ir::Stmt>& stmts = open_->block.stmts;
  return stmts.size() > count && stmts.back().result == value.var() ? &stmts.back() : nullptr;
}

void BodyLowering::applyMarks(const Expr& expr, ir::Stmt* stmt, Atom identity) {
  const Marks& marks = *expr.marks;
  const auto need = [&](bool isThere, const char* message) {
    if (!isThere) fail(expr.where, message);
  };
  if (!stmt) fail(expr.where, "a mark belongs before an operation, and this is none");
  if (marks.site) program_.sites[stmt->result] = *marks.site;
  if (marks.placement != ir::Placement::Heap) {
    need(ir::placementOf(stmt->op), "`@stack` and `@static` belong before a constructor or a list of elements");
    *ir::placementOf(stmt->op) = marks.placement;
  }
  if (marks.isPlainCall) {
    need(ir::tailFlagOf(stmt->op), "`@notail` belongs before a call of a function");
    program_.plainCalls.insert(stmt->result);
  }
  if (marks.ofClass) {
    need(ir::classOf(stmt->op), "`@class` belongs before a record's constructor or a new array");
    *ir::classOf(stmt->op) = marks.ofClass->id;
  }
  auto* lambda = stmt->as<ir::Lambda>();
  auto* group = stmt->as<ir::FunctionRef>();
  need(lambda || (!marks.identity && !marks.isAnonymousMethod), "`@identity` and `@anonymous` belong before a lambda");
  need(lambda || !marks.isNeverInlined, "`@noinline` belongs before a lambda or a function");
  need(lambda || group || (marks.caching.owner.empty() && !marks.caching.neverCached),
       "`@owner` and `@uncached` belong before a lambda or a method group");
  need(lambda || group || !marks.tag, "`@tag` belongs before a lambda or a method group");
  if (lambda || group) module_.csharp.caching[stmt->result] = marks.caching;
  if (marks.tag) (lambda ? lambda->tag : group->tag) = *marks.tag;
  if (!lambda) return;
  lambda->identity = identity;
  lambda->isNeverInlined = marks.isNeverInlined;
  if (marks.isAnonymousMethod) lambda->syntax = ir::LambdaSyntax::AnonymousMethod;
}

Atom BodyLowering::visit(const Expr& expr, const Name& name) {
  if (const auto* local = expr.names<Local>()) {
    const ir::VarId var = variables_.lookup(local);
    return local->isMutable ? emit(expr, ir::Read{var}) : var;
  }
  if (const auto* global = expr.names<GlobalDecl>()) return emit(expr, ir::GetGlobal{useGlobal(expr, *global)});
  if (const auto* constructor = expr.names<Constructor>()) return construct(expr, *constructor, {});
  return emit(expr, ir::FunctionRef{functionOf(std::get<FunctionUse>(name.meaning), expr.where)});
}

ir::GlobalId BodyLowering::useGlobal(const Expr& expr, const GlobalDecl& global) {
  if (const ir::GlobalId flag = program_.flagIfMaybeUnset(global, functionDepth_ > 0)) {
    const Atom isSet = emit(ir::boolType, ir::GetGlobal{flag}, expr.where);
    const Atom isUnset = emit(ir::boolType, ir::Prim{ir::PrimOp::Not, {isSet}}, expr.where);
    const ir::Fail failure{module_.literal("the global " + quoted(global.name.text) + " is read before it is set"),
                           expr.where};
    emit(ir::unitType, ir::If{isUnset, {.exit = failure, .where = expr.where}, {.where = expr.where}}, expr.where);
  }
  return ProgramLowering::idOf(global);
}

Atom BodyLowering::visit(const Expr& expr, const Member& member) {
  const Atom object = lower(*member.object);
  if (const auto* field = std::get_if<uint32_t>(&member.meaning)) return emit(expr, ir::GetField{object, *field});
  return emit(expr, ir::FunctionRef{functionOf(std::get<FunctionUse>(member.meaning), expr.where), object});
}

Atom BodyLowering::visit(const Expr& expr, const Index& index) {
  return emit(expr, ir::GetElement{lower(*index.sequence), lower(*index.index)});
}

Atom BodyLowering::visit(const Expr& expr, const Call& call) {
  const Expr& callee = *call.callee;
  if (const auto* constructor = callee.names<Constructor>()) return construct(expr, *constructor, lowerAll(call.args));
  if (const auto* builtin = callee.names<Builtin>()) return callBuiltin(expr, *builtin, lowerAll(call.args));

  const auto* name = callee.as<Name>();
  const auto* member = callee.as<Member>();
  const FunctionUse* use = nullptr;
  if (name) use = std::get_if<FunctionUse>(&name->meaning);
  if (member) use = std::get_if<FunctionUse>(&member->meaning);
  if (!use || callee.marks) return emit(expr, ir::Apply{lower(callee), lowerAll(call.args)});

  ir::Call direct{functionOf(*use, callee.where)};
  if (member) direct.args.push_back(lower(*member->object));
  for (const Expr* arg : call.args) direct.args.push_back(lower(*arg));
  return emit(expr, std::move(direct));
}

Atom BodyLowering::construct(const Expr& expr, const Constructor& constructor, std::vector<Atom> args) {
  if (constructor.owner->kind == TypeDecl::Kind::Record) return emit(expr, ir::New{std::move(args)});
  return emit(expr, ir::Construct{constructor.index, std::move(args)});
}

Atom BodyLowering::callBuiltin(const Expr& expr, const Builtin& builtin, std::vector<Atom> args) {
  switch (builtin.action) {
  case Builtin::Action::Prim:
    if (builtin.op == ir::PrimOp::Convert && module_.typeOf(args[0]) == typeOf(expr)) return args[0];
    return emit(expr, ir::Prim{builtin.op, std::move(args)});
  case Builtin::Action::NewArray: return emit(expr, ir::NewArray{args[0], args[1]});
  case Builtin::Action::CharAt:
    return emit(expr,
                ir::Prim{ir::PrimOp::Convert, {emit(ir::byteType, ir::GetElement{args[0], args[1]}, expr.where)}});
  case Builtin::Action::Cast: return emit(expr, ir::Cast{args[0]});
  case Builtin::Action::Search: return emit(expr, ir::Search{args[0]});
  case Builtin::Action::Resume: return emit(expr, ir::Resume{args[0], args[1], args[2]});
  case Builtin::Action::CopyStart: return emit(expr, ir::CopyStart{args[0], args[1]});
  case Builtin::Action::Throw: leave(ir::Throw{args[0]}); break;
  case Builtin::Action::Fail: leave(ir::Fail{args[0], expr.where}); break;
  case Builtin::Action::Unreachable: leave(ir::Unreachable{}); break;
  }
  return Atom::zero(typeOf(expr));
}

Atom BodyLowering::visit(const Expr& expr, const Tuple& tuple) {
  return tuple.elements.empty() ? Atom() : emit(expr, ir::New{lowerAll(tuple.elements)});
}

Atom BodyLowering::visit(const Expr& expr, const Array& array) {
  return emit(expr, ir::ArrayOf{lowerAll(array.elements)});
}

Atom BodyLowering::visit(const Expr& expr, const Unary& unary) {
  return emit(expr, ir::Prim{unary.op, {lower(*unary.operand)}});
}

Atom BodyLowering::visit(const Expr& expr, const Binary& binary) {
  return emit(expr, ir::Prim{binary.op->op, {lower(*binary.left), lower(*binary.right)}});
}

Atom BodyLowering::visit(const Expr& expr, const Assignment& assignment) {
  const Expr& place = *assignment.place;
  const auto newValue = [&](llvm::function_ref<Atom()> readOld) {
    if (!assignment.op) return lower(*assignment.value);
    return Atom(emit(typeOf(place), ir::Prim{assignment.op->op, {readOld(), lower(*assignment.value)}}, expr.where));
  };
  const auto store = [&](ir::Op op) { emit(ir::unitType, std::move(op), place.where); };
  const auto readName = [&] { return lower(place); };

  if (const auto* member = place.as<Member>()) {
    const ir::GetField get{lower(*member->object), std::get<uint32_t>(member->meaning)};
    store(ir::SetField{get.object, get.field, newValue([&] { return emit(place, get); })});
  } else if (const auto* index = place.as<Index>()) {
    const ir::GetElement get{lower(*index->sequence), lower(*index->index)};
    store(ir::SetElement{get.sequence, get.index, newValue([&] { return emit(place, get); })});
  } else if (const auto* dereference = place.as<Dereference>()) {
    const ir::Load get{lower(*dereference->address)};
    store(ir::Store{get.address, newValue([&] { return emit(place, get); })});
  } else if (const auto* global = place.names<GlobalDecl>()) {
    store(ir::SetGlobal{ProgramLowering::idOf(*global), newValue(readName)});
    if (const ir::GlobalId flag = program_.flagIfMaybeUnset(*global, functionDepth_ > 0))
      store(ir::SetGlobal{flag, Atom::ofBool(true)});
  } else {
    store(ir::Assign{variables_.lookup(place.names<Local>()), newValue(readName)});
  }
  return {};
}

Atom BodyLowering::visit(const Expr& expr, const Lambda& lambda) {
  return emit(expr, ir::Lambda{.body = lowerCode(lambda, resolve(expr.type)), .isStatic = lambda.isStatic});
}

Atom BodyLowering::visit(const Expr& expr, const Binding& binding) {
  const ir::FuncId code = functionOf(binding.code.use, expr.where);
  const Atom first = lower(*binding.first);
  return binding.isMethod ? emit(expr, ir::FunctionRef{code, first}) : emit(expr, ir::Bind{code, first});
}

Atom BodyLowering::visit(const Expr&, const AddressOf& address) { return addressOf(*address.place); }

Atom BodyLowering::addressOf(const Expr& place) {
  if (const auto* dereference = place.as<Dereference>()) return lower(*dereference->address);
  const auto take = [&](ir::Op op) { return emit(module_.types.address(typeOf(place)), std::move(op), place.where); };
  if (const auto* index = place.as<Index>())
    return take(ir::ElementAddress{lower(*index->sequence), lower(*index->index)});
  if (const auto* global = place.names<GlobalDecl>()) return take(ir::GlobalAddress{useGlobal(place, *global)});
  if (const auto* local = place.names<Local>()) return take(ir::VariableAddress{variables_.lookup(local)});
  const Member& member = *place.as<Member>();
  const Atom object = isValueAggregate(member.object->type) ? addressOf(*member.object) : lower(*member.object);
  return take(ir::FieldAddress{object, std::get<uint32_t>(member.meaning)});
}

Atom BodyLowering::visit(const Expr& expr, const Dereference& dereference) {
  return emit(expr, ir::Load{lower(*dereference.address)});
}

Atom BodyLowering::visit(const Expr& expr, const ClassTest& test) {
  std::set<ir::ClassId> classes;
  for (const ClassName& name : test.classes) classes.insert(name.id);
  return emit(expr, ir::IsInstance{lower(*test.object), {classes.begin(), classes.end()}});
}

Atom BodyLowering::visit(const Expr& expr, const Invoke& invoke) {
  return emit(expr, ir::Invoke{invoke.selector.declaration->id, lowerAll(invoke.args)});
}

} // namespace funarg::frontend::lam
