// What the command line asked for, as plain data.
#pragma once

#include "jit/jit.h"

namespace funarg::tools {

enum class Language : uint8_t { Lam, CSharp };
enum class Color : uint8_t { Auto, Always, Never };
enum class Format : uint8_t { Table, Json, Csv, Markdown, Html };
enum class Emit : uint8_t { Ir, Llvm, OptimizedLlvm, Assembly };

struct Options {
  std::vector<std::string> files;
  std::optional<Language> language; ///< Without one, each file's extension decides.
  std::vector<std::string> plugins;
  std::vector<std::string> strategies;
  std::vector<std::string> passLists; ///< Each has commas between its passes.

  unsigned optLevel = 2;
  std::optional<ir::Layout> layout; ///< Without one, the language decides.
  bool announceSymbols = false;

  ir::Invocation invocation = jit::affordableInvocation();
  double timeoutSeconds = 30; ///< For `compare` and `explain`.
  uint64_t nurseryBytes = 0;
  jit::GcStress stress = jit::GcStress::Off;

  Color color = Color::Auto;
  Format format = Format::Table;
  std::string outputPath = "-";

  // `run`
  bool interpret = false;
  bool stats = false;
  std::optional<std::string> statsJsonPath;
  std::optional<uint64_t> maxClosureBytes;

  // `dump`
  Emit emit = Emit::Llvm;
  std::optional<std::string> after;

  // `compare`
  std::optional<std::string> baseline;
  std::optional<unsigned> runs;
  std::optional<double> timeSeconds;
  std::vector<int64_t> sweep;
  bool details = false;
};

} // namespace funarg::tools
