// Holds a call of the library to the overload that .NET would choose.
//
// The library stands in for some of .NET's signatures with its own, such as `Copy<T>(T[], T[], int)` for the one that
// takes any `Array`, or an extension method for one of `Enum`'s. A stand-in fits each argument at least as well
// as the real overload. So if the real one fits some argument better, the library's is another method altogether.
#include "frontend/csharp/binding/overloads.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

std::string spellOverload(const MethodGroup& group, const Function& method) {
  std::vector<std::string> parameters;
  for (const Parameter& parameter : method.parameters)
    parameters.push_back((parameter.isParams ? "params " : "") + nameOf(parameter.type));
  return quote(group.name.text + "(" + llvm::join(parameters, ", ") + ")");
}

} // namespace

std::vector<Candidate> Overloads::bestDotnetOverloads(const MethodGroup& group, const Arguments& arguments,
                                                      Filter admits) {
  if (context_.function->owner->isLibrary || context_.function->isSynthesized || !group.owner) return {};
  if (llvm::any_of(arguments,
                   [](const Argument& each) { return each.value->type && each.value->type->mentionsUnknown; }))
    return {};
  std::vector<FunctionUse> uses = program.dotnet.overloads(group.owner, group.constructs ? "new" : group.name.text);
  llvm::erase_if(uses, [&](const FunctionUse& use) {
    const bool hasReceiver = group.receiver || (group.mayUseThis && !use.function->isStatic && hasThis());
    return !group.constructs && use.function->isStatic == hasReceiver;
  });
  for (FunctionUse& use : uses) use.typeArguments = group.typeArguments;
  Mismatch ignored;
  return unbeaten(fitAll(uses, arguments, ignored, admits), arguments);
}

void Overloads::requireStandIn(const std::optional<Candidate>& chosen, const std::vector<Candidate>& real,
                               const MethodGroup& group, const Arguments& arguments) {
  const auto fitsBetter = [&](const Candidate& rival) {
    for (const auto& [argument, theirs, ours] :
         llvm::zip(arguments, rival.targets, llvm::drop_begin(chosen->targets, chosen->takesReceiver)))
      if (compareTargets(argument.value, theirs, ours) > 0) return true;
    return false;
  };
  if (!chosen || llvm::all_of(real, fitsBetter))
    unsupported(group.name.where,
                "this calls .NET's " + spellOverload(group, *real.front().use.function) + ", which is");
}

} // namespace funarg::frontend::csharp
