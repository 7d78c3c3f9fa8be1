// Variables, control and calls.
#include "ir/interpreter/machine.h"

#include "ir/predicates.h"
#include "ir/traverse.h"
#include "ir/visit.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

namespace funarg::ir {

Interpretation interpret(const Module& module, Layout layout, const Invocation& invocation) {
  return *interpretBriefly(module, layout, invocation, UINT64_MAX);
}

std::optional<Interpretation> interpretBriefly(const Module& module, Layout layout, const Invocation& invocation,
                                               uint64_t steps) {
  return interpreter::Machine(module, layout, invocation).run({.steps = steps});
}

namespace interpreter {
namespace {

Value functionValue(Callee::Form form, uint32_t procedure, Object* object, int32_t tag = 0) {
  return {std::bit_cast<int64_t>(Callee{form, procedure, tag}), object};
}

} // namespace

Machine::Machine(const Module& module, Layout layout, const Invocation& invocation)
    : module_(module), plan_(planFrames(module)), lastingStarts_(findLastingStarts(module)),
      layouts_(module.types, layout), maxStackBytes_(invocation.maxStackBytes), stop_(invocation.stop),
      arguments_(invocation.args), output_(invocation.output), globals_(module.globals.size()),
      heap_(invocation.maxHeapBytes, {&stack_, &globals_, &counter_.adopted}), strLiterals_(module.strings.size()),
      textLiterals_(module.strings.size()),
      boolNames_{literal(boolToString(false), strType), literal(boolToString(true), strType)},
      tallies_(module.variables.size() + 1), isEntered_(plan_.procedures.size()) {}

bool Machine::isAt(Stop stop) const {
  // One statement can fill a large array, or collect the whole heap.
  constexpr uint64_t bytesPerStep = 64;
  if (steps_ + (allocatedBytes_ + surveyedBytes_) / bytesPerStep >= stop.steps) return true;
  const Scope& scope = scopes_.back();
  return stop.line && scope.next != std::to_address(scope.block->stmts.end()) && scope.next->where.line == *stop.line;
}

std::optional<Interpretation> Machine::run(Stop stop) {
  Outcome outcome;
  try {
    call(module_.entry.index, std::nullopt, {}, false);
    for (; !frames_.empty(); ++steps_) {
      if (stop_.stop_requested()) throw outOfTime();
      if (isAt(stop)) return std::nullopt;
      step();
    }
    if (module_.isCounted) counter_.finish(globals_);
    outcome.exitStatus = static_cast<int>(stack_.back().bits);
  } catch (const Failure& failure) {
    outcome.failure = failure;
    if (failure.where.isLibrary() && frames_.back().usersCall) outcome.failure->where = frames_.back().usersCall->where;
  } catch (const std::bad_alloc&) {
    outcome.failure = stackOverflow(maxStackBytes_);
  }
  output_.finish();
  return Interpretation{outcome, profile(), std::move(isEntered_)};
}

void Machine::step() {
  Scope& scope = scopes_.back();
  if (scope.next == std::to_address(scope.block->stmts.end())) return leave(scope.block->exit);
  stmt_ = scope.next++;
  std::visit([this](const auto& node) { execute(node); }, stmt_->op);
}

Machine::Tally& Machine::tally() {
  const Stmt* charged = stmt_->where.isLibrary() ? frames_.back().usersCall : stmt_;
  return charged ? tallies_[charged->result.index] : tallies_.back();
}

Profile Machine::profile() const {
  Profile profile{.references = counter_.counts};
  const auto add = [&](Origin where, const Tally& tally) {
    if (tally.indirectCalls != 0) profile.indirectCalls[where] += tally.indirectCalls;
    for (const auto [kind, count] : llvm::zip_equal(objectKinds, tally.allocations))
      if (count.objects != 0) profile.sites[{where, kind}] += count;
  };
  for (const Function& function : module_.functions)
    walk(function.body, [&](const Stmt& stmt) { add(stmt.where, tallies_[stmt.result.index]); });
  add({}, tallies_.back());
  return profile;
}

void Machine::fail(std::string message) const {
  throw Failure{Failure::Cause::Program, stmt_->where, std::move(message)};
}

// ---- Variables ----

TypeId Machine::typeOf(const Atom& atom) const {
  return atom.var() ? plan_.homes[atom.var().index].type : atom.constant()->type;
}

Value& Machine::slotOf(VarId var) {
  const Home& home = plan_.homes[var.index];
  if (home.procedure == procedure_) return stack_[base_ + home.slot];
  return stack_[base_].object->elements()[plan_.procedures[procedure_].closureFields.lookup(var.index)];
}

Value& Machine::mutableValue(VarId var) {
  Value& slot = slotOf(var);
  return plan_.homes[var.index].inCell ? slot.object->elements().front() : slot;
}

// Merely passing on a dangling reference is a fault, since the real collector would follow it.
Value Machine::alive(Value value) const {
  if (value.object && value.object->lifetime == Lifetime::Freed) fail("an object is used after it was freed");
  if (!value.object || value.object->lifetime != Lifetime::Expired) return value;
  fail(value.object->type ? "a stack object is used after its block ended"
                          : "the address of a variable is used after its block ended");
}

std::vector<Machine::Binding> Machine::bindings(size_t frameCount) const {
  std::vector<Binding> found;
  size_t end = scopes_.size();
  for (const Frame& frame : llvm::reverse(llvm::ArrayRef(frames_).take_back(frameCount))) {
    const bool isCaller = &frame != &frames_.back() && frame.procedure < module_.functions.size();
    const std::string prefix = isCaller ? module_.functions[FuncId{frame.procedure}].name + ": " : "";
    const auto add = [&](VarId var) {
      const Home& home = plan_.homes[var.index];
      const Value slot = stack_[scopes_[frame.firstScope].firstSlot + home.slot];
      if (const std::string& name = module_.variables[var].name; !name.empty())
        found.push_back({prefix + name, home.type, home.inCell ? slot.object->elements().front() : slot});
    };
    for (const Scope& scope : llvm::ArrayRef(scopes_).slice(frame.firstScope, end - frame.firstScope)) {
      llvm::for_each(scope.block->params, add);
      // In every scope but the innermost, the statement that was begun last has no value yet.
      for (const Stmt& stmt : std::span(scope.block->stmts.data(), scope.next - (&scope != &scopes_.back())))
        add(stmt.result);
    }
    end = frame.firstScope;
  }
  for (const GlobalId id : module_.globals.ids())
    if (const Global& global = module_.globals[id]; !global.where.isLibrary() && globals_[id.index] != Value{})
      found.push_back({global.name, global.type, globals_[id.index]});
  return found;
}

Value Machine::operand(const Atom& atom) {
  if (atom.var()) return alive(slotOf(atom.var()));
  const Constant constant = *atom.constant();
  const bool isLiteral = (constant.type == strType || constant.type == textType) && constant.bits != 0;
  return isLiteral ? literal(constant) : Value{constant.bits};
}

void Machine::execute(const Copy& node) {
  const Value value = operand(node.value);
  const Home& home = plan_.homes[stmt_->result.index];
  if (home.inCell && !home.isHeldByLambda) stackObjectSlots_.push_back(stack_.size());
  push(home.inCell ? Value{0, box(value)} : value);
}

void Machine::execute(const Read& node) { push(mutableValue(node.var)); }

void Machine::execute(const Assign& node) {
  mutableValue(node.var) = operand(node.value);
  push({});
}

void Machine::execute(const GetGlobal& node) { push(globals_[node.global.index]); }

void Machine::execute(const SetGlobal& node) {
  globals_[node.global.index] = operand(node.value);
  push({});
}

// ---- Blocks ----

void Machine::popTo(size_t slot) {
  for (; !stackObjectSlots_.empty() && stackObjectSlots_.back() >= slot; stackObjectSlots_.pop_back())
    stack_[stackObjectSlots_.back()].object->lifetime = Lifetime::Expired;
  while (!tries_.empty() && tries_.back().slot >= slot) tries_.pop_back();
  stack_.resize(slot);
}

// The caller pushes the block's parameters next.
void Machine::enter(const Block& block) { scopes_.push_back({&block, block.stmts.data(), stack_.size()}); }

const Stmt& Machine::owner() const { return scopes_[scopes_.size() - 2].next[-1]; }

void Machine::unwindTo(LabelId label) {
  for (;; scopes_.pop_back())
    if (const LabelId* defined = labelOf(owner().op); defined && *defined == label) return;
}

void Machine::finishScope(Value value) {
  popTo(scopes_.back().firstSlot);
  scopes_.pop_back();
  push(value);
}

void Machine::repeatScope() {
  Scope& scope = scopes_.back();
  const auto* counted = owner().as<For>();
  if (counted && ++stack_[scope.firstSlot].bits >= operand(counted->high).bits) return finishScope({});
  popTo(scope.firstSlot + scope.block->params.size());
  scope.next = scope.block->stmts.data();
}

void Machine::leave(const Exit& exit) {
  dispatch(
      exit,
      [&](const Yield& yield) {
        if (scopes_.size() - 1 == frames_.back().firstScope) return finishFrame(operand(yield.value));
        if (isLoop(owner())) return repeatScope();
        finishScope(operand(yield.value));
      },
      [&](const Return& result) { finishFrame(operand(result.value)); },
      [&](const Break& jump) {
        unwindTo(jump.label);
        finishScope(operand(jump.value));
      },
      [&](const Continue& jump) {
        unwindTo(jump.label);
        repeatScope();
      },
      [&](const Fail& stop) {
        if (!operand(stop.message).object) throw nullReference(stop.where);
        const bool isText = typeOf(stop.message) == textType;
        throw Failure{Failure::Cause::Program, stop.where, isText ? toUtf8(textOf(stop.message)) : spell(stop.message)};
      },
      [&](const Throw& thrown) { raise(thrown); },
      [&](const Unreachable&) { throw reachedUnreachable(scopes_.back().block->where); });
}

void Machine::execute(const If& node) { enter(operand(node.condition).bits ? node.then : node.otherwise); }
void Machine::execute(const Nested& node) { enter(node.body); }
void Machine::execute(const Loop& node) { enter(node.body); }

void Machine::execute(const For& node) {
  const Value low = operand(node.low);
  if (low.bits >= operand(node.high).bits) return push({});
  enter(node.body);
  push(low);
}

void Machine::execute(const Match& node) {
  const VariantType& variant = module_.types.variant(typeOf(node.subject));
  const Value subject = operand(node.subject);
  if (variant.cases.empty()) throw reachedUnreachable(stmt_->where);
  const bool isUnion = variant.form == VariantForm::Union, isBoxed = variant.form == VariantForm::Boxed;
  if (subject == Value{} && (isBoxed || (isUnion && !variant.cases.front().payload.empty())))
    throw nullReference(stmt_->where);

  const auto taken = static_cast<uint32_t>(subject.bits - isBoxed);
  const Arm& arm =
      *std::ranges::find_if(node.arms, [&](const Arm& each) { return each.caseIndex.value_or(taken) == taken; });
  enter(arm.body);
  for (size_t index = 0; index < arm.body.params.size(); ++index)
    push(isUnion || !subject.object ? Value{0, subject.object} : subject.object->elements()[index]);
}

// ---- Function values ----

Object* Machine::allocateClosure(uint32_t procedure) {
  return heap_.allocate(1 + std::ssize(plan_.procedures[procedure].captures));
}

void Machine::capture(uint32_t procedure, Object& closure) {
  auto field = closure.elements().begin() + 1;
  for (const VarId var : plan_.procedures[procedure].captures) *field++ = slotOf(var);
}

void Machine::execute(const Lambda& node) {
  // A group of local functions is made in one step, since each may capture the others.
  Scope& scope = scopes_.back();
  if (node.syntax == LambdaSyntax::LocalFunction)
    scope.next = std::find_if_not(scope.next, std::to_address(scope.block->stmts.end()), isLocalFunction);
  const std::span<const Stmt> group(stmt_, scope.next);

  for (const Stmt& member : group) {
    const uint32_t procedure = plan_.homes[member.result.index].code;
    push(functionValue(Callee::Form::Lambda, procedure, allocateClosure(procedure), member.as<Lambda>()->tag));
  }
  for (const Stmt& member : group) {
    Object& closure = *slotOf(member.result).object;
    closure.elements().front() = operand(member.as<Lambda>()->identity);
    capture(plan_.homes[member.result.index].code, closure);
  }
}

void Machine::execute(const FunctionRef& node) {
  Object* const receiver = node.receiver ? box(operand(*node.receiver)) : nullptr;
  push(functionValue(Callee::Form::Group, node.function.index, receiver, node.tag));
}

void Machine::execute(const Bind& node) {
  // The function value is the record's address, so binding null gives null.
  Object* const closure = operand(node.closure).object;
  push(closure ? functionValue(Callee::Form::Bound, node.code.index, closure) : Value{});
}

Callee Machine::calleeOf(Value function) const {
  if (function == Value{}) throw nullReference(stmt_->where);
  return std::bit_cast<Callee>(function.bits);
}

void Machine::execute(const IfBound& node) {
  const Value function = operand(node.function);
  const Callee callee = calleeOf(function);
  if (callee.form != Callee::Form::Bound || callee.procedure != node.code.index) return enter(node.otherwise);
  enter(node.then);
  push({0, function.object});
}

// ---- Calls ----

void Machine::execute(const Call& node) { call(node.callee.index, std::nullopt, node.args, node.isTail); }

void Machine::execute(const Apply& node) {
  const Value function = operand(node.callee);
  const Callee callee = calleeOf(function);
  ++tally().indirectCalls;
  if (audience_) showCall(FuncId{callee.procedure}, function);
  std::optional<Value> first;
  if (callee.form != Callee::Form::Group)
    first = Value{0, function.object};
  else if (function.object)
    first = function.object->elements().front();
  call(callee.procedure, first, node.args, node.isTail);
}

void Machine::call(uint32_t procedure, std::optional<Value> first, std::span<const Atom> args, bool isTail) {
  outgoing_.clear();
  if (first) outgoing_.push_back(*first);
  for (const Atom& arg : args) outgoing_.push_back(operand(arg));
  const Stmt* caller = usersCall();
  if (isTail) popFrame();
  pushFrame(procedure, caller);
  for (const Value value : outgoing_) push(alive(value));
}

/// The user's innermost call, for a frame that the current statement makes.
const Stmt* Machine::usersCall() const {
  return frames_.empty() ? nullptr : stmt_->where.isUsers() ? stmt_ : frames_.back().usersCall;
}

void Machine::pushFrame(uint32_t procedure, const Stmt* usersCall) {
  if (stack_.size() * sizeof(Value) + scopes_.size() * sizeof(Scope) + frames_.size() * sizeof(Frame) > maxStackBytes_)
    throw stackOverflow(maxStackBytes_);
  frames_.push_back({procedure, static_cast<uint32_t>(scopes_.size()), usersCall});
  isEntered_[procedure] = true;
  enter(*plan_.procedures[procedure].body);
  selectFrame();
}

void Machine::popFrame() {
  popTo(base_);
  scopes_.resize(frames_.back().firstScope);
  frames_.pop_back();
}

void Machine::finishFrame(Value result) {
  popFrame();
  if (!frames_.empty()) selectFrame();
  if (!searches_.empty() && searches_.back().frameCount == frames_.size()) return continueSearch(result.bits != 0);
  const bool isDropped = !frames_.empty() && scopes_.back().next[-1].as<Resume>();
  push(isDropped ? Value{} : result);
}

void Machine::selectFrame() {
  procedure_ = frames_.back().procedure;
  base_ = scopes_[frames_.back().firstScope].firstSlot;
}

} // namespace interpreter
} // namespace funarg::ir
