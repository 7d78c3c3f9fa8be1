// What a pass is, and what it may tell the user.
#pragma once

#include "ir/module.h"

namespace funarg::strategies {

/// What a pass did at a source position, or why it did not.
struct Remark {
  std::string pass;
  ir::SourceLoc where;
  std::string text;
};

/// Collects what the passes of one pipeline have to say.
struct Journal {
  std::string currentPass;
  std::vector<Remark> remarks;

  void remark(ir::SourceLoc where, std::string text) { remarks.push_back({currentPass, where, std::move(text)}); }
};

/// Where in a pipeline a pass can stand. A pipeline's stages never go down.
enum class Stage : uint8_t {
  BeforeConversion, ///< Needs lambdas and the source's scopes.
  Conversion,       ///< Replaces every lambda and method group with `Bind`. A pipeline has one.
  AfterConversion,  ///< Needs `Bind` in place of lambdas.
  Last,             ///< Nothing may follow it.
};

struct Pass {
  std::string name;
  std::string description;
  Stage stage;
  void (*run)(ir::Module&, Journal&);
};

/// A named list of passes.
struct Strategy {
  std::string name;
  std::string description;
  std::vector<std::string> passes;
  std::vector<std::string> aliases;
};

} // namespace funarg::strategies
