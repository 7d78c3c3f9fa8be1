// Declares every subcommand and option. CLI11 is slow to compile, so no other file includes it.
#include "tools/funarg/command_line.h"

#include "tools/funarg/option_kinds.h"
#include "tools/funarg/output.h"
#include "tools/lab/errors.h"
#include "tools/lab/measure/results.h"

#include <llvm/Support/FileSystem.h>

namespace funarg::tools {

using namespace lab;

namespace {

constexpr unsigned maxRuns = 1'000'000;

class Parser {
public:
  Parser();
  llvm::Expected<Request> parse(std::vector<std::string> words);

private:
  CLI::App& addCommand(const std::string& name, Command command, const std::string& help, const std::string& examples);
  void addRun();
  void addCompare();
  void addBench();
  void addDiff();
  void addDump();
  void addExplain();
  void addDraw();
  void addCheck();
  void addStrategies();

  void addProgram(CLI::App& app);
  void addPrograms(CLI::App& app);
  void addPaths(CLI::App& app, const std::string& help);

  void addPlugins(CLI::App& app);
  void addPipeline(CLI::App& app);
  void addPipelines(CLI::App& app, const std::string& defaults);
  void addSettings(CLI::App& app);
  CLI::Option* addDrawnLine(CLI::App& app, const std::string& help);
  void addSampling(CLI::App& app, const std::string& subject);
  void addFormats(CLI::App& app, Choices<Format> formats);
  void addDotnet(CLI::App& app);
  void addCodeOptions(CLI::App& app);
  void addRuntimeOptions(CLI::App& app);
  void addOutputPath(CLI::App& app);

  llvm::Error usageError(const std::string& text) const;
  llvm::Error checkPathsOfProgram() const;
  llvm::Error checkCombinations();

  CLI::App app_{"funarg measures what each way of implementing closures costs for a .lam or C# program.", "funarg"};
  Command command_ = nullptr;
  CommandOptions options_;
};

Parser::Parser() {
  const Machine machine = thisMachine();
  app_.set_version_flag("--version", "funarg " + machine.funarg + " (LLVM " + machine.llvm + ")");
  app_.require_subcommand(0, 1);
  app_.get_formatter()->column_width(32);
  app_.footer(R"(Examples:
  funarg compare examples/pipeline.lam          time every strategy
  funarg run program.cs --stats                 count what .NET would allocate
  funarg explain program.lam -s display         see which lines allocate, and why
  funarg dump program.lam -s defunc --emit ir   read the lowered program

`funarg SUBCOMMAND --help` lists a subcommand's options.

Exit status: 0 success; 1 the program does not compile, or a file cannot be read or written;
2 wrong usage; 3 the program failed; 4 outputs differed, or --max-closure-bytes was exceeded.)");
  addRun();
  addCompare();
  addBench();
  addDiff();
  addDump();
  addExplain();
  addDraw();
  addCheck();
  addStrategies();
}

CLI::App& Parser::addCommand(const std::string& name, Command command, const std::string& help,
                             const std::string& examples) {
  CLI::App& app = *app_.add_subcommand(name, help);
  app.footer("Examples:" + examples);
  app.callback([this, command] { command_ = command; });
  addChoice<Color>(app, "--color", options_.color,
                   {{"auto", Color::Auto}, {"always", Color::Always}, {"never", Color::Never}},
                   "When to use colour (default: on a terminal, unless NO_COLOR is set)");
  return app;
}

void Parser::addRun() {
  CLI::App& app = addCommand("run", run, "Compile a program and run it", R"(
  funarg run program.lam -- 1000                the program's own arguments follow --
  funarg run program.lam -p lift,flat,stack --stats
  funarg run router.cs --max-closure-bytes 0 --in Router.Route
  funarg run Program.cs Shapes.cs               or their folder, or a .csproj)");
  addProgram(app);
  addPipeline(app);
  app.add_flag("--stats", options_.stats, "Write time, allocations and memory to standard error");
  addText(app, "--stats-json", "PATH", "Write the same as JSON",
          [this](const std::string& path) { options_.statsJsonPath = path; });
  auto* limit =
      addValue(app, "--max-closure-bytes", "SIZE", "Exit with 4 if closures, environments and cells allocate more",
               "a size such as 0, 4096 or 64K",
               [this](llvm::StringRef text) { return (options_.maxClosureBytes = parseSize(text)).has_value(); });
  auto* interpret =
      app.add_flag("--interpret", options_.interpret, "Use the reference interpreter; without -s or -p, run no pass");
  addText(app, "--in", "METHOD", "Apply that limit to one method and what it calls, without start-up",
          [this](const std::string& name) { options_.guardedName = name; })
      ->needs(limit)
      ->excludes(interpret);
  addCodeOptions(app);
  addRuntimeOptions(app);
}

void Parser::addCompare() {
  CLI::App& app = addCommand("compare", compare, "Measure programs under several strategies", R"(
  funarg compare program.lam -- 1000            the program's own arguments follow --
  funarg compare program.lam -s flat,defunc -p lift,flat,stack
  funarg compare examples/space_safety.lam -s flat,linked --sweep 250,500,1000
  funarg compare program.lam --memory gc,rc --unit program,function
  funarg compare a.lam b.cs -o report.html)");
  addPrograms(app);
  addPipelines(app, "all but roslyn10 and none");
  addText(app, "--baseline", "NAME", "What the ratios are against (default: flat, or roslyn for C#)",
          [this](const std::string& name) { options_.baseline = name; });
  addSampling(app, "each program");
  addValue(app, "--sweep", "N,N", "Measure once per value, given as the program's first argument",
           "integers with commas between", [this](llvm::StringRef text) {
             return llvm::all_of(llvm::split(text, ','), [&](llvm::StringRef value) {
               return !value.trim().getAsInteger(10, options_.sweep.emplace_back());
             });
           });
  app.add_flag("--details", options_.details, "Add tables of intervals, allocations by kind and collections");
  addDrawnLine(app, "In the HTML report, draw the heap just before this line first runs");
  addDotnet(app);
  addFormats(app, {{"csv", Format::Csv}});
  addCodeOptions(app);
  addRuntimeOptions(app);
}

void Parser::addBench() {
  CLI::App& app = addCommand("bench", bench, "Run BenchmarkDotNet classes", R"(
  funarg bench Benchmarks.cs
  funarg bench Benchmarks.csproj -s roslyn,best --filter '*Closure*' --dotnet)");
  app.add_option("FILE", options_.files, ".cs files or their folders, a .csproj, or - for standard input")
      ->type_name("")
      ->required();
  addPipelines(app, "roslyn");
  addList(app, "--filter", options_.filters, "GLOB",
          "Run only the benchmarks whose Method or Class.Method fits; may be repeated");
  addSampling(app, "each table");
  addDotnet(app);
  addFormats(app, {{"csv", Format::Csv}});
  addCodeOptions(app);
  addRuntimeOptions(app);
}

void Parser::addDiff() {
  CLI::App& app = addCommand("diff", diff, "Show what a change did to time, bytes and retention, by line", R"(
  funarg diff old.cs new.cs
  git show HEAD:a.cs | funarg diff --lang cs - a.cs)");
  addPaths(app, "The old program and the new: each a .lam or .cs file, a folder, a .csproj or -");
  addPipeline(app);
  addSampling(app, "the two");
  addFormats(app, {});
  addCodeOptions(app);
  addRuntimeOptions(app);
}

void Parser::addDump() {
  CLI::App& app = addCommand("dump", dump, "Print a program as lowered .lam or C#, LLVM IR or assembly", R"(
  funarg dump program.lam -s flat --emit asm
  funarg dump program.cs --emit cs
  funarg dump program.lam -s specialize --after all
  funarg dump program.lam -s defunc --emit ir | funarg run - -s none)");
  addProgram(app);
  addPipeline(app);
  addChoice<Emit>(app, "--emit", options_.emit,
                  {{"llvm", Emit::Llvm},
                   {"llvm-opt", Emit::OptimizedLlvm},
                   {"asm", Emit::Assembly},
                   {"ir", Emit::Ir},
                   {"cs", Emit::CSharp}},
                  "What to print (default: llvm)");
  addText(app, "--after", "PASS|frontend|all", "Print the IR as it is at that point; implies --emit ir",
          [this](const std::string& stage) { options_.after = stage; });
  app.add_flag("--plain", options_.isPlain, "Leave out the marks that only reading back needs; implies --emit ir");
  addOutputPath(app);
  addCodeOptions(app);
}

void Parser::addExplain() {
  CLI::App& app = addCommand("explain", explain, "Show which lines allocate, why, and what closures keep alive", R"(
  funarg explain program.lam -s flat -- 1000    the program's own arguments follow --
  funarg explain program.cs --format json
  funarg explain Shop.csproj -o findings.sarif  it need not run, nor have its libraries)");
  addProgram(app);
  addPipeline(app);
  addSeconds(app, "--timeout", options_.timeoutSeconds, "Give up on counting after this long (default: 30)");
  addChoice<Format>(app, "--format", options_.format,
                    {{"text", Format::Table}, {"json", Format::Json}, {"sarif", Format::Sarif}},
                    "The report's form (default: by an -o that ends in .json or .sarif, or text)");
  addOutputPath(app);
  addCodeOptions(app);
  addRuntimeOptions(app);
}

void Parser::addDraw() {
  CLI::App& app = addCommand("draw", draw, "Draw the closures on the heap at one line, as Graphviz text", R"(
  funarg draw examples/space_safety.lam --at 26 -s flat,linked -- 2 | dot -Tsvg > heap.svg)");
  addProgram(app);
  addPipelines(app, "flat and linked, or flat and roslyn for C#");
  addDrawnLine(app, "Draw the heap just before this line first runs")->required();
  addSeconds(app, "--timeout", options_.timeoutSeconds, "Give up on reaching it after this long (default: 30)");
  addOutputPath(app);
  addCodeOptions(app);
}

void Parser::addCheck() {
  CLI::App& app = addCommand("check", check, "Report errors, and run nothing", R"(
  funarg check a.lam b.cs)");
  addPrograms(app);
  addChoice<Format>(app, "--format", options_.format, {{"text", Format::Table}, {"json", Format::Json}},
                    "The errors' form: text on standard error (the default), or JSON on standard output");
}

void Parser::addStrategies() {
  addPlugins(addCommand("strategies", listStrategies, "List the strategies and passes", R"(
  funarg strategies --plugin ./libmine.so)"));
}

void Parser::addProgram(CLI::App& app) {
  addPaths(app, "A .lam file, .cs files or their folders, a .csproj, or - for standard input");
}

void Parser::addPrograms(CLI::App& app) {
  addPaths(app, "Programs: each a .lam or .cs file, a folder, a .csproj or -; or the .cs files of one");
}

void Parser::addPaths(CLI::App& app, const std::string& help) {
  app.add_option("FILE", options_.files, help)->type_name("")->required();
  addChoice<Language>(app, "--lang", options_.language, {{"lam", Language::Lam}, {"cs", Language::CSharp}},
                      "The source language (default: cs for .cs, .csproj or a folder; or lam)");
}

void Parser::addPlugins(CLI::App& app) {
  addList(app, "--plugin", options_.plugins, "LIBRARY", "Load passes and strategies; may be repeated");
}

void Parser::addPipeline(CLI::App& app) {
  auto* strategy =
      addText(app, "-s,--strategy", "NAME", "A strategy from `funarg strategies` (default: best, or roslyn for C#)",
              [this](const std::string& name) { options_.strategies = {name}; });
  addText(app, "-p,--passes", "PASS,PASS", "A list of passes", [this](const std::string& list) {
    options_.passLists = {list};
  })->excludes(strategy);
  addSettings(app);
  addPlugins(app);
}

void Parser::addPipelines(CLI::App& app, const std::string& defaults) {
  addList(app, "-s,--strategy", options_.strategies, "A,B", "Strategies (default: " + defaults + ")")->delimiter(',');
  addList(app, "-p,--passes", options_.passLists, "PASS,PASS", "A list of passes to measure; may be repeated");
  addSettings(app);
  addPlugins(app);
}

void Parser::addSettings(CLI::App& app) {
  using strategies::Memory;
  const std::string several = app.get_name() == "compare" ? "; or several, with commas" : "";
  addChoices(app, "--memory", options_.memories, {{"gc", Memory::Collected}, {"rc", Memory::Counted}},
             "A copying collector (the default), or reference counts" + several);
  addChoices(app, "--unit", options_.units,
             {{"program", ir::Unit::Program}, {"file", ir::Unit::File}, {"function", ir::Unit::Function}},
             "How much is compiled at once (default: program)" + several);
}

CLI::Option* Parser::addDrawnLine(CLI::App& app, const std::string& help) {
  return addText(app, "--at", "[FILE:]LINE", help, [this](const std::string& line) { options_.drawnLine = line; });
}

void Parser::addSampling(CLI::App& app, const std::string& subject) {
  addValue(app, "--runs", "N", "Take N samples of each", "a count from 1 to " + std::to_string(maxRuns),
           [this](llvm::StringRef text) {
             return !text.getAsInteger(10, options_.runs.emplace()) && *options_.runs >= 1 && *options_.runs <= maxRuns;
           });
  addSeconds(app, "--time", options_.timeSeconds, "Sample " + subject + " for this long");
  addSeconds(app, "--timeout", options_.timeoutSeconds, "Give up on what takes longer for one run (default: 30)");
}

/// `formats` are those beyond what every report of figures has.
void Parser::addFormats(CLI::App& app, Choices<Format> formats) {
  formats.insert(formats.begin(), {{"table", Format::Table}, {"json", Format::Json}});
  formats.insert(formats.end(), {{"markdown", Format::Markdown}, {"html", Format::Html}});
  addChoice(app, "--format", options_.format, formats,
            "The report's form (default: from the extension of -o, or table)");
  addOutputPath(app);
}

void Parser::addDotnet(CLI::App& app) {
  app.add_flag("--dotnet", options_.measuresDotnet, "Add a row measured on the real .NET, if it is installed");
}

void Parser::addCodeOptions(CLI::App& app) {
  addChoice<unsigned>(app, "-O", options_.optLevel, {{"0", 0}, {"1", 1}, {"2", 2}, {"3", 3}},
                      "LLVM's optimisation level (default: 2)")
      ->take_last();
  addChoice<ir::Layout>(app, "--layout", options_.layout, {{"compact", ir::Layout::Compact}, {"clr", ir::Layout::Clr}},
                        "How objects are laid out (default: compact, or clr for C#)");
}

void Parser::addRuntimeOptions(CLI::App& app) {
  addMemorySize(app, "--max-heap", options_.invocation.maxHeapBytes,
                "The heap's limit (default: 4G, or less if memory is limited)");
  addMemorySize(app, "--max-stack", options_.invocation.maxStackBytes,
                "The stack's limit (default: 1G, or less if memory is limited)");
  addMemorySize(app, "--nursery", options_.nurseryBytes, "The young generation (default: sized to the cache)");
  auto* stress = app.add_flag_callback(
      "--gc-stress", [this] { options_.stress = jit::GcStress::EveryAllocation; }, "Collect at every allocation");
  app.add_flag_callback(
         "--gc-stress-frequent", [this] { options_.stress = jit::GcStress::Frequent; },
         "Collect every few allocations, so that inline allocation runs too")
      ->excludes(stress);
  app.add_flag("--jit-symbols", options_.announceSymbols, "Make compiled functions known to perf and gdb");
}

void Parser::addOutputPath(CLI::App& app) {
  addText(app, "-o,--output", "PATH", "Write to a file, which is replaced only on success",
          [this](const std::string& path) { options_.outputPath = path; });
}

llvm::Error Parser::usageError(const std::string& text) const {
  const auto chosen = app_.get_subcommands();
  const std::string command = chosen.empty() ? "funarg" : "funarg " + chosen.front()->get_name();
  return fail(ExitStatus::Usage, text + "\nSee `" + command + " --help`.");
}

Format formatForPath(llvm::StringRef path, const Choices<Format>& extensions) {
  for (const auto& [extension, format] : extensions)
    if (path.ends_with_insensitive(extension)) return format;
  return Format::Table;
}

/// Only C# has programs of several files, so another word after the first is likely meant for the program.
llvm::Error Parser::checkPathsOfProgram() const {
  const bool isCSharp = languageOf(options_.files.front(), options_) == Language::CSharp;
  for (const std::string& path : llvm::drop_begin(options_.files)) {
    const bool isChosenByOption = options_.language && (path == "-" || llvm::sys::fs::exists(path));
    if (!isCSharp || (!isChosenByOption && languageOf(path, {}) != Language::CSharp))
      return usageError("unexpected '" + path + "'; the program's own arguments go after --");
  }
  return llvm::Error::success();
}

/// Applies the defaults that depend on other options, and refuses options that contradict each other.
llvm::Error Parser::checkCombinations() {
  if (!command_)
    return usageError("expected a subcommand: run, compare, bench, diff, dump, explain, draw, check or strategies");
  const CLI::App& app = *app_.get_subcommands().front();
  if (app.get_option_no_throw("--format") && !app.count("--format")) {
    Choices<Format> extensions{{".json", Format::Json}, {".md", Format::Markdown}, {".html", Format::Html}};
    if (command_ != diff) extensions.emplace_back(".csv", Format::Csv);
    if (command_ == explain) extensions = {{".json", Format::Json}, {".sarif", Format::Sarif}};
    options_.format = formatForPath(options_.outputPath, extensions);
  }
  if (command_ == bench) options_.language = Language::CSharp;
  if (command_ == diff && options_.files.size() != 2)
    return usageError("`diff` takes two programs: the old and the new");
  if (command_ != compare && options_.settings().size() > 1)
    return usageError("only `compare` takes several values of --memory and --unit");
  if (command_ == compare && options_.drawnLine && options_.format != Format::Html)
    return usageError("--at needs an HTML report; `funarg draw` gives Graphviz text");
  if (options_.interpret && options_.settings().front() != strategies::Setting{} && options_.strategies.empty() &&
      options_.passLists.empty())
    return usageError("--memory and --unit with --interpret need -s or -p: without them no pass runs");
  if (options_.after || options_.isPlain) {
    if (app.count("--emit") && options_.emit != Emit::Ir)
      return usageError(std::string(options_.after ? "--after" : "--plain") + " needs --emit ir");
    options_.emit = Emit::Ir;
  }
  constexpr std::array aboutNativeCode{
      "-O",          "--stats",   "--stats-json", "--max-closure-bytes",  "--max-heap",
      "--max-stack", "--nursery", "--gc-stress",  "--gc-stress-frequent", "--jit-symbols"};
  options_.startsQuickly =
      command_ == run && llvm::none_of(aboutNativeCode, [&](const char* name) { return app.count(name); });
  if (!options_.invocation.args.empty() && !llvm::is_contained({run, compare, diff, explain, draw, dump}, command_))
    return usageError("`" + app.get_name() + (command_ == bench ? "`" : "` runs no program, so it") +
                      " takes no arguments after --");
  if (options_.interpret && options_.maxClosureBytes && options_.strategies.empty() && options_.passLists.empty())
    return usageError("--max-closure-bytes with --interpret needs -s or -p: closures have no size before conversion");
  if (llvm::count(options_.files, "-") > 1) return usageError("standard input can be read only once");
  return llvm::is_contained({run, dump, explain, draw}, command_) ? checkPathsOfProgram() : llvm::Error::success();
}

llvm::Expected<Request> Parser::parse(std::vector<std::string> words) {
  // CLI11 would take the words after `--` for more files.
  if (const auto separator = llvm::find(words, "--"); separator != words.end()) {
    options_.invocation.args.assign(separator + 1, words.end());
    words.erase(separator, words.end());
  }
  try {
    app_.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& answer) {
    std::ostringstream text;
    app_.exit(answer, text);
    standardOutput() << text.str();
    return Request{};
  } catch (const CLI::ExtrasError&) {
    const std::vector<std::string> extras = app_.remaining(/*recurse=*/true);
    if (app_.get_subcommands().empty() || extras.front().starts_with('-'))
      return usageError("unknown " + std::string(extras.front().starts_with('-') ? "option" : "subcommand") + " '" +
                        extras.front() + "'");
    return usageError("unexpected '" + extras.front() + "'; the program's own arguments go after --");
  } catch (const CLI::ParseError& error) {
    return usageError(error.what());
  }
  if (llvm::Error error = checkCombinations()) return error;
  return Request{command_, std::move(options_)};
}

} // namespace

llvm::Expected<Request> parseCommandLine(std::vector<std::string> words) { return Parser().parse(std::move(words)); }

} // namespace funarg::tools
