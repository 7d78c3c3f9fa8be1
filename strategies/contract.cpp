#include "strategies/contract.h"

#include "ir/prim_traits.h"
#include "ir/source.h"
#include "ir/traverse.h"
#include "ir/visit.h"

namespace funarg::strategies {
namespace {

using namespace ir;

/// A form, and what to call a statement that has it.
using NamedForm = std::optional<std::pair<Form, const char*>>;

NamedForm formOf(Placement placement) {
  switch (placement) {
  case Placement::Heap: break;
  case Placement::Stack: return {{Form::StackObject, "object on the stack"}};
  case Placement::Static: return {{Form::StaticObject, "static object"}};
  }
  return {};
}

NamedForm formOf(const Op& op) {
  return dispatch(
      op, anyOf<Lambda>(NamedForm({Form::Lambda, "lambda"})),
      anyOf<FunctionRef>(NamedForm({Form::Lambda, "method group"})),
      [](const Prim& prim) {
        if (prim.op == PrimOp::SameFunction || prim.op == PrimOp::FunctionHash)
          return NamedForm({Form::Lambda, "comparison of functions"});
        return inspectsFunction(prim.op) ? NamedForm({Form::Lambda, "inspection of a function"}) : std::nullopt;
      },
      anyOf<Bind>(NamedForm({Form::CodePointer, "function value"})),
      anyOf<Apply>(NamedForm({Form::IndirectCall, "indirect call"})),
      anyOf<Invoke>(NamedForm({Form::IndirectCall, "virtual call"})),
      anyOf<IfBound>(NamedForm({Form::CodeTest, "test of a code pointer"})),
      anyOf<Suspend, Resume, CopyStart>(NamedForm({Form::Suspension, "suspension"})),
      [](const New& made) { return formOf(made.placement); },
      [](const Construct& made) { return formOf(made.placement); },
      [](const ArrayOf& made) { return formOf(made.placement); },
      anyOf<Copy, Read, Assign, GetGlobal, SetGlobal, GetField, SetField, NewArray, GetElement, SetElement,
            VariableAddress, GlobalAddress, FieldAddress, ElementAddress, Load, Store, Cast, IsInstance, Call, If,
            Match, Nested, Loop, For, Try, Search>(NamedForm()));
}

llvm::Error breach(const Pass& pass, const char* verb, const FormsFound::Example& example, const char* remainder) {
  return llvm::make_error<Diagnostic>(example.where,
                                      "pass `" + pass.name + "` " + verb + " this " + example.description + remainder);
}

} // namespace

FormsFound findForms(const Module& module) {
  FormsFound found;
  for (const Function& function : module.functions)
    walk(function.body, [&](const Stmt& stmt) {
      if (const NamedForm form = formOf(stmt.op)) found.examples.try_emplace(form->first, stmt.where, form->second);
    });
  return found;
}

llvm::Error checkNeeds(const Pass& pass, const FormsFound& before) {
  for (const auto& [form, example] : before.examples)
    if (pass.contract.refuses.contains(form) || (form == Form::Lambda && pass.stage > Stage::Conversion))
      return breach(pass, "cannot take", example, "");
  return llvm::Error::success();
}

llvm::Error checkPromises(const Pass& pass, const FormsFound& before, const FormsFound& after, bool isDivided) {
  const Contract& contract = pass.contract;
  for (const auto& [form, example] : after.examples) {
    if (form == Form::Lambda && pass.stage >= Stage::Conversion) return breach(pass, "left", example, " unconverted");
    const bool servesOtherUnits =
        isDivided && (form == Form::CodePointer || form == Form::IndirectCall || form == Form::CodeTest);
    if (contract.removes.contains(form) && !servesOtherUnits)
      return breach(pass, "left", example, ", which it promises to remove");
    if (contract.adds && !contract.adds->contains(form) && !before.examples.contains(form))
      return breach(pass, "made", example, ", which its contract does not list");
  }
  return llvm::Error::success();
}

} // namespace funarg::strategies
