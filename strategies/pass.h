// What a pass is: its place in a pipeline, its contract, its options, and the function that does the work.
#pragma once

#include "strategies/decisions.h"
#include "strategies/options.h"

#include <functional>
#include <set>

namespace funarg::strategies {

/// Where in a pipeline a pass can stand. A pipeline's stages never go down.
enum class Stage : uint8_t {
  BeforeConversion, ///< Needs lambdas and the source's scopes.
  Conversion,       ///< Replaces every lambda and method group with `Bind`. A pipeline has one.
  AfterConversion,  ///< Needs `Bind` in place of lambdas.
  Last,             ///< Nothing may follow it.
};

/// A kind of statement that only some stages of a program have.
enum class Form : uint8_t {
  Lambda,       ///< `Lambda`, `FunctionRef`, and the built-in operations that look into their values.
  CodePointer,  ///< `Bind`.
  IndirectCall, ///< `Apply` and `Invoke`.
  CodeTest,     ///< `IfBound`.
  StackObject,
  StaticObject,
  Suspension, ///< `Suspend`, `Resume` and `CopyStart`.
};

using Forms = std::set<Form>;

/// The runner checks this around each pass. The stage adds its part: no `Form::Lambda` leaves a conversion, or comes
/// to a later pass.
struct Contract {
  Forms refuses; ///< The program has none of these before the pass.
  Forms removes; ///< It has none of these afterwards, but for the calls that separate units need.
  /// It gains no forms but these. Without a value it may gain any.
  std::optional<Forms> adds;
};

/// How long a state machine holds on to a variable.
enum class Retention : uint8_t {
  Live,  ///< While it may still be used.
  Scope, ///< As the C# compiler does: until its scope ends, if it is used after any suspension.
};

/// A function that edits a module. It takes the settings only if its pass has options.
class PassFunction {
public:
  PassFunction(std::nullptr_t = nullptr) {}
  template <std::invocable<ir::Module&, Journal&, const Settings&> Run> PassFunction(Run run) : run_(run) {}
  template <std::invocable<ir::Module&, Journal&> Run>
  PassFunction(Run run)
      : run_([run](ir::Module& module, Journal& journal, const Settings&) { run(module, journal); }) {}

  explicit operator bool() const { return static_cast<bool>(run_); }
  void operator()(ir::Module& module, Journal& journal, const Settings& settings = {}) const {
    run_(module, journal, settings);
  }

private:
  std::function<void(ir::Module&, Journal&, const Settings&)> run_;
};

struct Pass {
  std::string name;
  std::string description;
  Stage stage;
  PassFunction run;
  Contract contract = {};
  std::vector<Option> options = {};
  Retention retention = Retention::Live; ///< Of the state machines that follow it, for a conversion.
  bool rehearses = false;                ///< Whether what it does depends on the program's arguments.
  Settings settings = {};                ///< Filled in when the pass joins a pipeline.
};

/// A named list of passes.
struct Strategy {
  std::string name;
  std::string description;
  std::vector<std::string> passes; ///< Each as `-p` takes it: a name, and perhaps options.
  std::vector<std::string> aliases = {};
  bool isComparedByDefault = true;
};

} // namespace funarg::strategies
