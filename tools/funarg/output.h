// Where text goes: the standard streams, and files that are replaced whole or not at all.
#pragma once

#include "tools/funarg/command_options.h"
#include "tools/lab/load/input.h"
#include "tools/lab/report/outline.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace funarg::tools {

using Writer = llvm::function_ref<void(llvm::raw_ostream&)>;

/// Ends the process with status 1 when a write fails, which also stops a program that prints into a closed pipe.
llvm::raw_ostream& standardOutput();
/// Turns colour on or off for standard output and standard error.
void chooseColors(Color color);

/// Refuses, before any work is done, a path that cannot be written or that holds a part of `input`.
llvm::Error checkWritable(const std::string& path, const lab::Input& input);
/// Writes to `path`, or to standard output for "-". On failure an existing file is left as it was.
llvm::Error writeTo(const std::string& path, Writer write);
inline llvm::Error emit(const CommandOptions& options, Writer write) { return writeTo(options.outputPath, write); }
/// The same, except that a report with no figures replaces no file.
llvm::Error emitFigures(const CommandOptions& options, bool hasFigures, Writer write);
/// As a table, Markdown or HTML.
void writeOutline(llvm::raw_ostream& out, Format format, const lab::Outline& outline);

} // namespace funarg::tools
