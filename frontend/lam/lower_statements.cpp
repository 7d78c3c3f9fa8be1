// Lowers blocks, statements and control flow.
#include "frontend/lam/lowering.h"
#include "frontend/scanner.h"

#include <algorithm>

namespace funarg::frontend::lam {

using ir::Atom;

ir::Block BodyLowering::makeBlock(Origin where, llvm::function_ref<Atom()> fill) {
  // A loop or a pattern can make a few blocks of one expression, and the arms of a `match` can nest.
  const NestingGuard guard(blockDepth_, where, 2 * NestingGuard::defaultLimit);
  OpenBlock made{{.where = program_.scopeAt(where, blockDepth_)}};
  OpenBlock* outer = std::exchange(open_, &made);
  leave(ir::Yield{fill()});
  open_ = outer;
  made.block.stmts.resize(*made.liveCount);
  return std::move(made.block);
}

void BodyLowering::leave(ir::Exit exit) {
  if (open_->liveCount) return;
  open_->liveCount = open_->block.stmts.size();
  open_->block.exit = exit;
}

ir::Block BodyLowering::lowerCode(const Lambda& code, Type* signature) {
  ++functionDepth_;
  ir::Block body = makeBlock(code.body->where, [&] {
    for (size_t index = 0; index < code.params.size(); ++index) {
      const Parameter& param = code.params[index];
      const ir::VarId var = addParameter(param.pattern, typeOf(signature->parts[index], param.pattern.where));
      module_.variables[var].isReceiver = param.isReceiver;
    }
    return lowerInPlace(*code.body);
  });
  --functionDepth_;
  return body;
}

Atom BodyLowering::lowerInPlace(const Expr& body) {
  const auto* block = body.as<Block>();
  return block && !body.marks ? lowerContents(body, *block) : lower(body);
}

Atom BodyLowering::lowerContents(const Expr& expr, const Block& block) {
  for (const Statement& statement : block.statements)
    std::visit([&](const auto& each) { lowerStatement(each); }, statement);
  // With no final expression the type is unit, or else the block has left.
  return block.result ? lower(*block.result) : Atom::zero(typeOf(expr));
}

ir::Block BodyLowering::lowerAsBlock(const Expr& body) {
  return makeBlock(body.where, [&] { return lowerInPlace(body); });
}

Atom BodyLowering::visit(const Expr& expr, const Block& block) {
  return emit(expr, ir::Nested{{}, makeBlock(expr.where, [&] { return lowerContents(expr, block); })});
}

void BodyLowering::lowerStatement(const Let& let) {
  const size_t count = open_->block.stmts.size();
  const Atom value = lower(*let.value);
  bind(let.pattern, value, statementOf(value, count) != nullptr);
}

void BodyLowering::lowerStatement(const LocalFunctions& functions) {
  for (const auto& [local, lambda] : functions) name(module_.newVariable(typeOf(*lambda)), local);
  for (const auto& [local, lambda] : functions) {
    // They refer to each other, so each had its variable before its statement was made.
    lower(*lambda);
    ir::Stmt& stmt = open_->block.stmts.back();
    stmt.as<ir::Lambda>()->syntax = ir::LambdaSyntax::LocalFunction;
    const ir::VarId temporary = std::exchange(stmt.result, variables_.lookup(&local));
    if (module_.csharp.caching.contains(temporary)) module_.csharp.caching[stmt.result] = lambda->marks->caching;
    if (lambda->marks && lambda->marks->site) program_.sites[stmt.result] = *lambda->marks->site;
  }
}

Atom BodyLowering::visit(const Expr& expr, const Logical& logical) {
  ir::If choice{lower(*logical.left),
                makeBlock(logical.right->where, [&] { return lower(*logical.right); }),
                {.exit = ir::Yield{Atom::ofBool(!logical.isAnd)}, .where = expr.where}};
  if (!logical.isAnd) std::swap(choice.then, choice.otherwise);
  return emit(expr, std::move(choice));
}

Atom BodyLowering::visit(const Expr& expr, const If& choice) {
  const Atom subject = lower(*choice.subject);
  const ir::FuncId code = choice.test ? functionOf(choice.test->code.use, expr.where) : ir::FuncId{};
  ir::Block then = makeBlock(choice.then->where, [&] {
    if (choice.test) addParameter(choice.test->closure, typeOf(choice.test->closureType, expr.where));
    return lowerInPlace(*choice.then);
  });
  ir::Block otherwise = choice.otherwise ? lowerAsBlock(*choice.otherwise) : ir::Block{.where = expr.where};
  if (code) return emit(expr, ir::IfBound{subject, code, std::move(then), std::move(otherwise)});
  return emit(expr, ir::If{subject, std::move(then), std::move(otherwise)});
}

ir::LabelId BodyLowering::labelOf(const Expr& target) {
  const auto [entry, isNew] = labels_.try_emplace(&target);
  if (isNew) entry->second = module_.newLabel();
  return entry->second;
}

Atom BodyLowering::visit(const Expr& expr, const While& loop) {
  const ir::LabelId label = labelOf(expr);
  const auto* constant = loop.condition ? loop.condition->as<ir::Constant>() : nullptr;
  if (!loop.condition || (constant && constant->bits)) {
    const Atom result = emit(expr, ir::Loop{label, lowerAsBlock(*loop.body)});
    if (loop.standsForGoto) open_->block.stmts.back().where.author = ir::Author::Library;
    return result;
  }
  ir::Block turn = makeBlock(expr.where, [&] {
    emit(ir::unitType,
         ir::If{lower(*loop.condition), lowerAsBlock(*loop.body), {.exit = ir::Break{label}, .where = expr.where}},
         expr.where);
    return Atom();
  });
  return emit(expr, ir::Loop{label, std::move(turn)});
}

Atom BodyLowering::visit(const Expr& expr, const For& loop) {
  // The counter has a scope of its own, like that of a C# `foreach`.
  const bool bodyDeclares = std::ranges::any_of(loop.body->as<Block>()->statements, [](const Statement& statement) {
    return !std::holds_alternative<ExprStatement>(statement);
  });
  return emit(expr, ir::For{labelOf(expr), lower(*loop.low), lower(*loop.high), makeBlock(expr.where, [&] {
                              addParameter(*loop.counter, ir::intType);
                              bodyDeclares ? lower(*loop.body) : lowerInPlace(*loop.body);
                              return Atom();
                            })});
}

Atom BodyLowering::visit(const Expr& expr, const LabelledBlock& block) {
  return emit(expr, ir::Nested{labelOf(expr), lowerAsBlock(*block.body)});
}

Atom BodyLowering::visit(const Expr& expr, const Try& attempt) {
  ir::Try made{lowerAsBlock(*attempt.body)};
  if (attempt.filter) made.filter = lowerClause(*attempt.filter);
  made.handler = lowerClause(*attempt.handler);
  return emit(expr, std::move(made));
}

ir::Block BodyLowering::lowerClause(const Clause& clause) {
  return makeBlock(clause.body->where, [&] {
    addParameter(clause.exception, ir::objectType);
    return lowerInPlace(*clause.body);
  });
}

Atom BodyLowering::visit(const Expr& expr, const Suspend& suspend) {
  const ir::VarId holder = variables_.lookup(suspend.holder->names<Local>());
  return emit(expr, ir::Suspend{holder, suspend.point, lowerAsBlock(*suspend.leave)});
}

Atom BodyLowering::visit(const Expr& expr, const Return& exit) {
  leave(ir::Return{exit.value ? lower(*exit.value) : Atom()});
  return Atom::zero(typeOf(expr));
}

Atom BodyLowering::visit(const Expr& expr, const Jump& jump) {
  if (jump.isBreak)
    leave(ir::Break{labelOf(*jump.target), jump.value ? lower(*jump.value) : Atom()});
  else
    leave(ir::Continue{labelOf(*jump.target)});
  return Atom::zero(typeOf(expr));
}

} // namespace funarg::frontend::lam
