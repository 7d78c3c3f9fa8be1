// What the command line asked for, as plain data.
#pragma once

#include "tools/lab/listing.h"
#include "tools/lab/measure/lineup.h"

namespace funarg::tools {

enum class Color : uint8_t { Auto, Always, Never };
enum class Format : uint8_t { Table, Json, Csv, Markdown, Html, Sarif };

struct CommandOptions : lab::Options, lab::Choice {
  std::vector<std::string> files;
  std::vector<std::string> plugins;

  Color color = Color::Auto;
  Format format = Format::Table;
  std::string outputPath = "-";

  // `run`
  bool interpret = false;
  bool startsQuickly = false; ///< Whether the interpreter may go first: no option asks about the native code.
  bool stats = false;
  std::optional<std::string> statsJsonPath;
  std::optional<uint64_t> maxClosureBytes;
  std::optional<std::string> guardedName;

  // `dump`
  lab::Emit emit = lab::Emit::Llvm;
  std::optional<std::string> after;
  bool isPlain = false;

  // `compare` and `bench`
  bool details = false;
  bool measuresDotnet = false;
  std::vector<std::string> filters;
};

} // namespace funarg::tools
