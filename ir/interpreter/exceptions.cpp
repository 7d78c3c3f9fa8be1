// `Try`, `Search` and `Throw`. A filter runs in a frame of its own, and `finishFrame` hands its answer to the search.
#include "ir/interpreter/machine.h"

namespace funarg::ir::interpreter {

Object* Machine::closeFilter(const Stmt& attempt) {
  if (!attempt.as<Try>()->filter) return nullptr;
  const uint32_t procedure = plan_.homes[attempt.result.index].code;
  Object* const filter = allocateClosure(procedure);
  capture(procedure, *filter);
  return filter;
}

void Machine::openTry(const Stmt& attempt, size_t scope, size_t slot) {
  const bool hasAnyFilter = attempt.as<Try>()->filter || (!tries_.empty() && tries_.back().hasAnyFilter);
  tries_.push_back({&attempt, scope, slot, hasAnyFilter});
}

void Machine::execute(const Try& node) {
  Object* const filter = closeFilter(*stmt_);
  openTry(*stmt_, scopes_.size(), stack_.size());
  enter(node.body);
  push({0, filter});
}

void Machine::execute(const Search&) {
  searches_.push_back({stmt_, frames_.size(), tries_.size(), tries_.size()});
  continueSearch(false);
}

void Machine::continueSearch(bool isAccepted) {
  OpenSearch& search = searches_.back();
  stmt_ = search.stmt;
  const size_t firstVisible = searches_.size() > 1 ? searches_.end()[-2].tryCount : 0;
  while (!isAccepted && search.unasked > firstVisible) {
    const OpenTry& asked = tries_[--search.unasked];
    if (const Value filter = stack_[asked.slot]; filter.object)
      return call(plan_.homes[asked.stmt->result.index].code, filter, {&stmt_->as<Search>()->exception, 1}, false);
  }
  searches_.pop_back();
  push({isAccepted});
}

void Machine::raise(const Throw& node) {
  const size_t firstVisible = searches_.empty() ? 0 : searches_.back().tryCount;
  if (tries_.size() == firstVisible || !tries_.back().hasAnyFilter)
    throw uncaughtException(scopes_.back().block->where);
  const Value exception = operand(node.exception);
  const OpenTry caught = tries_.back();
  popTo(caught.slot);
  scopes_.resize(caught.scope);
  while (frames_.back().firstScope >= caught.scope) frames_.pop_back();
  selectFrame();
  enter(caught.stmt->as<Try>()->handler);
  push(alive(exception));
}

} // namespace funarg::ir::interpreter
