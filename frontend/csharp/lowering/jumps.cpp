// The IR has no `goto`. A label ends a block that holds all that comes before it, so a jump forward is a `break`.
// For jumps back the whole list is a loop, which starts each turn by breaking to the label that was asked for:
//
//     A(); top: B(); if (c) goto top;        loop { top: { if (wanted == 1) break top; A(); }
//                                                   B(); if (c) { wanted = 1; continue; } break; }
#include "frontend/csharp/lowering/jumps.h"

#include "frontend/csharp/limits.h"
#include "frontend/csharp/lowering/bodies.h"
#include "frontend/csharp/lowering/statements.h"

namespace funarg::frontend::csharp {

void JumpLowering::open(const Label* label) { frame_->labels[label] = {frame_->cleanups.size()}; }

ir::LabelId JumpLowering::labelFor(const Label* label) {
  ir::LabelId& id = frame_->labels.at(label).label;
  return id ? id : id = module.newLabel();
}

ir::LabelId JumpLowering::close(const Label* label) { return frame_->labels.extract(label).mapped().label; }

void JumpLowering::jump(const Label* label) {
  const Destination destination = frame_->labels.at(label);
  if (destination.cleanups < frame_->cleanups.size()) return leaveThroughCleanup(label);
  if (!destination.selector) return end(ir::Break{labelFor(label)});
  perform(ir::Assign{destination.selector, int32(destination.number)});
  end(ir::Continue{destination.label});
}

void JumpLowering::returnWith(Atom value) {
  if (frame_->cleanups.empty()) return bodies_.returnWith(value);
  if (module.typeOf(value) != ir::unitType) {
    if (!frame_->returned) frame_->returned = hoist(*frame_->body, module.typeOf(value));
    perform(ir::Assign{frame_->returned, value});
  }
  leaveThroughCleanup(nullptr);
}

void JumpLowering::leaveThroughCleanup(const Label* label) {
  Cleanup& cleanup = *frame_->cleanups.back();

  if (!llvm::is_contained(cleanup.exits, label)) cleanup.exits.push_back(label);
  end(ir::Break{cleanup.label, int32(llvm::find(cleanup.exits, label) - cleanup.exits.begin() + 1)});
}

void JumpLowering::withCleanup(Fill body, llvm::function_ref<void(Fill)> cleanup, ir::VarId kept) {
  Cleanup state{module.newLabel()};
  frame_->cleanups.push_back(&state);
  ir::Block guarded = block(body);
  frame_->cleanups.pop_back();
  const Atom given =
      emit(ir::int32Type, ir::Nested{state.exits.empty() ? ir::LabelId{} : state.label, std::move(guarded)});
  if (kept) perform(ir::Assign{kept, given});
  const auto reason = [&] { return kept ? Atom(read(kept)) : given; };
  cleanup(reason);
  for (const auto& [index, label] : llvm::enumerate(state.exits))
    when(test(ir::PrimOp::Eq, {reason(), int32(static_cast<int64_t>(index) + 1)}), [&, label = label] {
      if (label)
        jump(label);
      else
        returnWith(frame_->returned ? read(frame_->returned) : Atom());
    });
}

void JumpLowering::lowerList(llvm::ArrayRef<Stmt*> list) {
  std::vector<const Label*> labels;
  for (const Stmt* stmt : list)
    if (const auto* arrival = stmt->as<Arrival>()) {
      labels.push_back(arrival->label);
      labelLimit.check(labels.size(), stmt->where);
    }
  for (const Label* label : labels) open(label);
  llvm::erase_if(labels, [](const Label* label) { return !label->isJumpedBackTo; });
  if (labels.empty()) return lowerUpTo(list, [] {});

  const ir::VarId selector = declareMutable(int32(0));
  const ir::LabelId loop = module.newLabel();
  const auto dispatch = [&] {
    int32_t number = 0;
    for (const Label* label : labels) {
      when(test(ir::PrimOp::Eq, {read(selector), int32(++number)}), [&] { jump(label); });
      frame_->labels[label] = {frame_->cleanups.size(), loop, selector, number};
    }
  };
  ir::Block turn = statements([&] {
    lowerUpTo(list, dispatch);
    end(ir::Break{loop});
  });
  // The user wrote no loop, and so the C# compiler caches no delegate for one.
  append({module.newVariable(ir::unitType), ir::Loop{loop, std::move(turn)}, atCaller()});
}

/// `start` runs first, inside the blocks of all the labels.
void JumpLowering::lowerUpTo(llvm::ArrayRef<Stmt*> list, llvm::function_ref<void()> start) {
  const auto last = llvm::find_if(llvm::reverse(list), [](const Stmt* stmt) { return stmt->as<Arrival>() != nullptr; });
  const llvm::ArrayRef<Stmt*> rest = list.take_back(last - list.rbegin());
  if (rest.size() == list.size()) {
    start();
  } else {
    const ir::LabelId label = labelFor((*last)->as<Arrival>()->label);
    perform(ir::Nested{label, statements([&] { lowerUpTo(list.drop_back(rest.size() + 1), start); })});
  }
  for (const Stmt* stmt : rest) statements_.lowerStatement(*stmt);
}

} // namespace funarg::frontend::csharp
