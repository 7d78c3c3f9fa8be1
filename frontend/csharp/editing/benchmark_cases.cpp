#include "frontend/csharp/editing/benchmark_cases.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace funarg::frontend::csharp {
namespace {

using Member = BenchmarkMember;

/// `Task` for `System.Threading.Tasks.Task<int>`. Empty for a type that has no such name.
llvm::StringRef simpleNameOf(const ast::Type& type) {
  const auto* named = std::get_if<ast::NamedType>(&type.node);
  return named ? llvm::StringRef(named->name) : "";
}

/// What is between the outermost angle brackets.
std::string typeArgumentOf(llvm::StringRef type) { return type.split('<').second.rsplit('>').first.str(); }

bool givesTask(const Member& method) { return llvm::is_contained({"Task", "ValueTask"}, simpleNameOf(*method.type)); }
bool givesSpan(const Member& method) {
  return llvm::is_contained({"Span", "ReadOnlySpan"}, simpleNameOf(*method.type));
}

/// Empty if the method gives nothing.
std::string resultTypeOf(const Member& method) {
  if (givesTask(method)) return typeArgumentOf(method.typeText);
  return givesSpan(method) ? "int" : method.typeText == "void" ? "" : method.typeText;
}

/// A field cannot hold a span, so it holds what the span is made from.
std::string fieldTypeFor(const std::string& type) {
  if (type == "ReadOnlySpan<char>") return "string";
  return type.starts_with("Span<") || type.starts_with("ReadOnlySpan<") ? typeArgumentOf(type) + "[]" : type;
}

std::string callOf(const Member& method, const std::string& arguments = "") {
  return (method.isStatic ? "@" : "funarg_target.@") + method.name.text + "(" + arguments + ")" +
         (givesTask(method)   ? ".GetAwaiter().GetResult()"
          : givesSpan(method) ? ".Length"
                              : "");
}

/// Whether the text of an attribute's argument, such as `nameof(A)` or `new[] { "A" }`, has this name in it.
bool names(llvm::StringRef text, llvm::StringRef name) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words, " \t\r\n\"@.,(){}[]");
  return llvm::is_contained(words, name);
}

/// A lone array of objects is the attribute's own `params` array.
bool spreadsItsArray(const WrittenAttribute& attribute) {
  return attribute.arguments.size() == 1 && attribute.arguments.front().starts_with("new object");
}

class CaseWriter {
public:
  explicit CaseWriter(const BenchmarkClass& benchmarks)
      : class_(benchmarks), name_("@" + benchmarks.syntax->name.text) {
    for (const Member& member : benchmarks.members)
      if (member.find("Params") || member.find("ParamsSource") || member.find("ParamsAllValues"))
        params_.push_back(&member);
  }

  std::string write() {
    if (!class_.syntax->typeParameters.empty())
      unsupported(class_.syntax->name.where, "a generic class of benchmarks is");
    std::string classes, additions;
    for (const auto [index, method] : llvm::enumerate(class_.members)) {
      if (!method.find("Benchmark")) continue;
      check(method);
      const std::string caseName = "Funarg_Case" + std::to_string(index);
      classes += caseClass(method, caseName);
      additions += addCases(method, caseName);
    }
    std::string loops;
    for (const auto [index, member] : llvm::enumerate(params_))
      loops += llvm::formatv("foreach ({0} funarg_p{1} in {2}) ", member->typeText, index, valuesOf(*member));
    return classes +
           llvm::formatv("internal static void {0}(global::System.Collections.Generic.List<global::FunargHarness.Case> "
                         "funarg_cases) {{ {1}{{ {2}} } ",
                         caseAdderName, loops, additions)
               .str();
  }

private:
  static void check(const Member& method) {
    const SourceLoc where = method.name.where;
    if (!method.method || !method.method->typeParameters.empty())
      fail(where, "a benchmark is a method that is not generic");
    if (method.method->modifiers.isAsync && method.typeText == "void")
      fail(where, "an `async` benchmark must give a task");
    if (llvm::is_contained({"IEnumerable", "IOrderedEnumerable", "IAsyncEnumerable", "Lazy"},
                           simpleNameOf(*method.type)))
      fail(where, "this benchmark's work would be left undone in its result; give a list, or `Consume` the sequence");
    if (!method.parameters.empty() && !method.find("Arguments") && !method.find("ArgumentsSource"))
      fail(where, "a benchmark with parameters needs `[Arguments]` or `[ArgumentsSource]`");
  }

  std::string sourceOf(const WrittenAttribute& attribute) const {
    if (attribute.arguments.size() != 1) unsupported(attribute.where, "a source in another class is");
    const std::string& written = attribute.arguments.front();
    for (const Member& member : class_.members)
      if (names(written.substr(written.rfind('.') + 1), member.name.text))
        return (member.isStatic ? "@" : "new " + name_ + "().@") + member.name.text + (member.method ? "()" : "");
    fail(attribute.where, "the class has no member that " + quote(written) + " names");
  }

  std::string valuesOf(const Member& member) const {
    if (const WrittenAttribute* source = member.find("ParamsSource")) return sourceOf(*source);
    const std::string array = "new " + member.typeText + "[] { ";
    if (const WrittenAttribute* list = member.find("Params"))
      return spreadsItsArray(*list) ? list->arguments.front() : array + llvm::join(list->arguments, ", ") + " }";
    if (member.typeText == "bool") return array + "false, true }";
    if (member.typeText == "bool?") return array + "null, false, true }";
    if (member.typeText.ends_with('?')) unsupported(member.name.where, "`ParamsAllValues` of a nullable enum is");
    return "global::System.Enum.GetValues<" + member.typeText + ">()";
  }

  /// The call of the set-up or clean-up that applies to `method`: one that names it, or else one that names none.
  std::string stepFor(const Member& method, llvm::StringRef kind) const {
    std::string step;
    for (const Member& member : class_.members) {
      const WrittenAttribute* attribute = member.method ? member.find(kind) : nullptr;
      if (!attribute) continue;
      const std::string targets = llvm::join(llvm::make_second_range(attribute->properties), " ");
      if (names(targets, method.name.text)) return callOf(member) + "; ";
      if (targets.empty()) step = callOf(member) + "; ";
    }
    return step;
  }

  std::string creation() const {
    std::string statics, fields;
    for (const auto [index, member] : llvm::enumerate(params_))
      (member->isStatic ? statics : fields) +=
          llvm::formatv("@{0} = funarg_p{1}{2} ", member->name.text, index, member->isStatic ? ";" : ",");
    return statics + "funarg_target = new " + name_ + " { " + fields + "}; ";
  }

  std::string caseClass(const Member& method, const std::string& caseName) const {
    std::string fields = name_ + " funarg_target; ";
    for (const auto [index, member] : llvm::enumerate(params_))
      fields += llvm::formatv("public {0} funarg_p{1}; ", member->typeText, index);
    std::vector<std::string> arguments;
    for (const auto [index, parameter] : llvm::enumerate(method.parameters)) {
      constexpr std::array modifiers{"", "ref ", "out ", "in "};
      fields += llvm::formatv("public {0} funarg_a{1}; ", fieldTypeFor(parameter.type), index);
      arguments.push_back(llvm::formatv("{0}funarg_a{1}", modifiers[static_cast<size_t>(parameter.refKind)], index));
    }
    const std::string result = resultTypeOf(method);
    if (!result.empty()) fields += result + " funarg_result; ";
    return llvm::formatv("sealed class {0} : global::FunargHarness.Case {{ {1}"
                         "[global::System.Runtime.CompilerServices.MethodImpl(global::System.Runtime.CompilerServices."
                         "MethodImplOptions.NoInlining)] "
                         "void Funarg_Call() {{ {2}{3}; } "
                         "public override void Repeat(long calls) {{ for (; calls > 0; calls--) Funarg_Call(); } "
                         "public override void SetUp() {{ {4}{5}} public override void BeforeCall() {{ {6}} "
                         "public override void AfterCall() {{ {7}} public override void CleanUp() {{ {8}{9}} } ",
                         caseName, fields,
                         result.empty() ? "" : "funarg_result = ", callOf(method, llvm::join(arguments, ", ")),
                         creation(), stepFor(method, "GlobalSetup"), stepFor(method, "IterationSetup"),
                         stepFor(method, "IterationCleanup"), stepFor(method, "GlobalCleanup"),
                         result.empty() ? "" : "global::System.GC.KeepAlive(funarg_result); ");
  }

  std::string addCase(const Member& method, const std::string& caseName, llvm::ArrayRef<std::string> arguments) const {
    std::string locals, fields, shown;
    const auto add = [&](const std::string& name, const std::string& variable) {
      fields += variable + " = " + variable + ", ";
      shown += "\"" + name + "\", " + variable + ", ";
    };
    for (const auto [index, member] : llvm::enumerate(params_))
      add(member->name.text, "funarg_p" + std::to_string(index));
    for (const auto [index, parameter, value] : llvm::enumerate(method.parameters, arguments)) {
      locals += llvm::formatv("{0} funarg_a{1} = {2}; ", fieldTypeFor(parameter.type), index, value);
      add(parameter.name, "funarg_a" + std::to_string(index));
    }
    std::map<std::string, std::string> options = method.find("Benchmark")->properties;
    options.insert({{"Baseline", "false"}, {"OperationsPerInvoke", "1"}});
    const WrittenAttribute* category = method.find("BenchmarkCategory");
    return llvm::formatv(
        R"({{ {0}funarg_cases.Add(new {1} {{ {2}Class = "{3}", Method = "{4}", Category = {5}, IsBaseline = {6}, )"
        R"(OperationsPerCall = {7}, HasStepsAroundEachCall = {8}, Parameters = new object[] {{ {9}} }); } )",
        locals, caseName, fields, class_.path, method.name.text,
        category && !category->arguments.empty() ? category->arguments.front() : "\"\"", options["Baseline"],
        options["OperationsPerInvoke"],
        !(stepFor(method, "IterationSetup") + stepFor(method, "IterationCleanup")).empty(), shown);
  }

  std::string addCases(const Member& method, const std::string& caseName) const {
    if (method.parameters.empty()) return addCase(method, caseName, {});
    std::vector<std::string> fromRow;
    for (const auto [index, parameter] : llvm::enumerate(method.parameters))
      fromRow.push_back(llvm::formatv("({0})((object[])funarg_row)[{1}]", fieldTypeFor(parameter.type), index));
    if (fromRow.size() == 1)
      fromRow = {"global::FunargHarness.Harness.Only<" + fieldTypeFor(method.parameters.front().type) +
                 ">(funarg_row)"};
    std::string code;
    for (const WrittenAttribute& attribute : method.attributes) {
      if (attribute.name == "ArgumentsSource")
        code += "foreach (object funarg_row in " + sourceOf(attribute) + ") " + addCase(method, caseName, fromRow);
      if (attribute.name != "Arguments") continue;
      if (spreadsItsArray(attribute))
        code +=
            "{ object funarg_row = " + attribute.arguments.front() + "; " + addCase(method, caseName, fromRow) + "} ";
      else if (attribute.arguments.size() == method.parameters.size())
        code += addCase(method, caseName, attribute.arguments);
      else
        fail(attribute.where, "these arguments do not match the parameters of " + quote(method.name.text));
    }
    return code;
  }

  const BenchmarkClass& class_;
  std::string name_;
  std::vector<const Member*> params_;
};

} // namespace

std::string writeCases(const BenchmarkClass& benchmarks) { return CaseWriter(benchmarks).write(); }

} // namespace funarg::frontend::csharp
